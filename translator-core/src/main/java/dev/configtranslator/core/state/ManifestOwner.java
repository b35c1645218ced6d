package dev.configtranslator.core.state;

import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ResourceId;

/** A row of the shared index that maps a manifest to the resource that owns it. */
public record ManifestOwner(ResourceId resource, ManifestRef manifestRef) {
    Mapping toDocument() {
        return manifestRef.toDocument().withEntry("of", resource.text());
    }

    static ManifestOwner of(Mapping document) {
        return new ManifestOwner(new ResourceId(document.getText("of")), ManifestRef.of(document));
    }
}
