package dev.configtranslator.model.manifest;

import com.google.common.base.Strings;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes-style document: a resource of the services repository, or one rendered from it. */
public record Manifest(String group, String version, String kind, String namespace, String name, Mapping body) {
    public static final String DOMAIN = "config-translator.dev";
    public static final String CONFIG_GROUP = "config.sdcio.dev";
    public static final String INVENTORY_GROUP = "inv.sdcio.dev";
    public static final String TARGET_NAME_LABEL = CONFIG_GROUP + "/targetName";
    public static final String TARGET_NAMESPACE_LABEL = CONFIG_GROUP + "/targetNamespace";

    /** The annotation that names the resource a Config was rendered from. */
    public static final String SERVICE_ANNOTATION = DOMAIN + "/service";

    /** The annotation that lists, comma-separated, the services on which a Config's service depends. */
    public static final String DEPENDS_ON_ANNOTATION = DOMAIN + "/dependsOn";

    private static final Pattern API_VERSION_PATTERN =
            Pattern.compile("(?:([A-Za-z0-9.-]{1,253})/)?([A-Za-z0-9]{1,63})");

    public static Manifest of(DocumentNode doc) {
        Mapping body = doc.asMapping("a document");
        Matcher apiVersionMatcher = API_VERSION_PATTERN.matcher(body.getText("apiVersion"));
        if (!apiVersionMatcher.matches()) {
            throw body.createInvalidValueError("apiVersion", "group/version");
        }
        Mapping metadata = body.getRequired("metadata").asMapping("metadata");
        return new Manifest(
                Strings.nullToEmpty(apiVersionMatcher.group(1)),
                apiVersionMatcher.group(2),
                NameValidator.getValidName(body, "kind"),
                metadata.get("namespace") == null ? "default" : NameValidator.getValidName(metadata, "namespace"),
                NameValidator.getValidName(metadata, "name"),
                body);
    }

    public boolean hasGroupAndKind(String apiGroup, String kindName) {
        return group.equals(apiGroup) && kind.equals(kindName);
    }

    public boolean isConfig() {
        return hasGroupAndKind(CONFIG_GROUP, "Config");
    }

    public Mapping getMetadata() {
        return body.getMapping("metadata");
    }

    public Mapping getLabels() {
        return getMetadata().getMapping("labels");
    }

    public Mapping getAnnotations() {
        return getMetadata().getMapping("annotations");
    }

    public Mapping getSpec() {
        return body.getMapping("spec");
    }
}
