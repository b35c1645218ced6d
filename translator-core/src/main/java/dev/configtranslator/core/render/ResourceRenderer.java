package dev.configtranslator.core.render;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.template.TemplateException;
import dev.configtranslator.core.template.TemplateLocation;
import dev.configtranslator.core.template.TemplateOutput;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.HealthChecks;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The render of one resource of a {@link ResourceTreeRenderer}, which collects the output of its {@link
 * ResourceKindHandler}.
 */
public final class ResourceRenderer {
    private final ResourceTreeRenderer treeRenderer;
    private final Resource resource;
    private final ChildRenderer.@Nullable ChildResource origin;
    private final ResourceClaims previousClaims;
    private final boolean claimsInherited;
    private final DependencyTracker dependencyTracker;
    private final List<ManifestRef> manifestRefs = new ArrayList<>();
    private final List<ManifestRef> descendantManifestRefs = new ArrayList<>();
    private Mapping document;
    private @Nullable List<ResourceId> frozenReferences;

    /**
     * {@code origin} is null for the root. {@code claimsInherited} means that {@code previousClaims} come from a
     * predecessor or a sibling instance.
     */
    ResourceRenderer(
            ResourceTreeRenderer treeRenderer,
            Resource resource,
            ChildRenderer.@Nullable ChildResource origin,
            ResourceClaims previousClaims,
            boolean claimsInherited) {
        this.treeRenderer = treeRenderer;
        this.resource = resource;
        this.origin = origin;
        this.previousClaims = previousClaims;
        this.claimsInherited = claimsInherited;
        Manifest manifest = resource.manifest();
        dependencyTracker = new DependencyTracker(
                treeRenderer.renderer, treeRenderer.root.id(), manifest, treeRenderer.previousState.dependencies());
        document = manifest.body()
                .withEntry("metadata", manifest.getMetadata().withEntry("namespace", manifest.namespace()));
    }

    ResourceClaims renderResource() {
        dependencyTracker.add(Dependency.ofTranslators(TranslatorSpec.getType(resource.manifest())));
        try {
            return ResourceKindHandlers.selectHandler(resource.manifest(), treeRenderer.renderer.translatorRegistry())
                    .renderResource(this);
        } catch (TemplateException e) {
            reportTemplateError(e);
        } catch (InputException e) {
            reportFinding(Finding.of(e));
        }
        return ResourceClaims.EMPTY;
    }

    ResourceTreeRenderer getTreeRenderer() {
        return treeRenderer;
    }

    Resource getResource() {
        return resource;
    }

    boolean isChild() {
        return origin != null;
    }

    @Nullable
    ResourceRenderer findParent() {
        return origin == null ? null : origin.parent();
    }

    ResourceClaims getPreviousClaims() {
        return previousClaims;
    }

    boolean hasInheritedClaims() {
        return claimsInherited;
    }

    DependencyTracker getDependencyTracker() {
        return dependencyTracker;
    }

    /** Returns the resource with the defaults and allocated values that have been applied so far. */
    Mapping getDocument() {
        return document;
    }

    void setDocument(Mapping document) {
        this.document = document;
    }

    List<ManifestRef> getManifestRefs() {
        return manifestRefs;
    }

    List<ManifestRef> getDescendantManifestRefs() {
        return descendantManifestRefs;
    }

    void addDescendantOutput(Set<Dependency> dependencies, Iterable<ManifestRef> descendantRefs) {
        dependencies.forEach(dependencyTracker::add);
        descendantRefs.forEach(descendantManifestRefs::add);
    }

    /**
     * Validates and stores {@code rendered}, or throws {@link InputException}. {@code translator} and {@code
     * templateOutput} are null if it is the resource itself, passed through.
     */
    void addManifest(Manifest rendered, @Nullable TranslatorId translator, @Nullable TemplateOutput templateOutput) {
        Manifest manifest = rendered;
        int line = rendered.body().line();
        if (OutputPathResolver.isConfigOrConfigSet(manifest)) {
            manifest = HealthChecks.moveToAnnotation(manifest, treeRenderer.renderer.platform());
            validateConfig(ConfigSpec.of(OutputPathResolver.toConfig(manifest)), templateOutput);
            rejectSecretsForArgoCd(manifest, line);
        }
        var pathResolver = new OutputPathResolver(
                treeRenderer.root.id(),
                formatDependsOn(),
                translator,
                dependencyTracker,
                treeRenderer.renderer.platform(),
                treeRenderer.renderer.hasArgoCd());
        for (OutputPathResolver.ResolvedManifest resolvedManifest : pathResolver.resolveManifests(manifest)) {
            treeRenderer.addManifest(treeRenderer.renderer.storeManifest(resolvedManifest), line);
            manifestRefs.add(resolvedManifest.manifestRef());
        }
    }

    private void validateConfig(ConfigSpec config, @Nullable TemplateOutput templateOutput) {
        dependencyTracker.add(Dependency.YANG);
        treeRenderer
                .renderer
                .schema()
                .get()
                .ifPresent(schema -> config.bindItems(new SchemaBinder(schema))
                        .getErrors()
                        .forEach(error -> reportError(
                                new Finding(error.source().line(), error.formatMessage(), error.structuredReason()),
                                error.reason(),
                                templateOutput)));
    }

    /** SDCIO would reject a Config that refers to a secret, and with it every other change to its device. */
    private void rejectSecretsForArgoCd(Manifest config, int line) {
        String specPath = ArgoSpec.getStoredSpecPath(
                treeRenderer.renderer.translatorRegistry().getOutputDirectory());
        if (treeRenderer.renderer.edits().getBase().findFile(specPath) != null
                && ArgoSpec.hasSecretReference(config.body())) {
            dependencyTracker.add(Dependency.ALWAYS);
            throw new InputException(
                    line,
                    "SDCIO cannot resolve a secret, so no Config may refer to one while there is an ArgoCD resource");
        }
    }

    /** Excludes from {@link #formatDependsOn} the references that the children will add to the dependencies. */
    void freezeReferences() {
        frozenReferences = getReferences();
    }

    private List<ResourceId> getReferences() {
        return frozenReferences != null
                ? frozenReferences
                : Dependency.getResourceIds(dependencyTracker.getDependencies());
    }

    /** Returns the comma-separated IDs of the services that this resource and its ancestors have referenced so far. */
    String formatDependsOn() {
        var referencedIds = new TreeSet<ResourceId>();
        for (ResourceRenderer ancestor = this; ancestor != null; ancestor = ancestor.findParent()) {
            referencedIds.addAll(ancestor.getReferences());
        }
        return referencedIds.stream().map(ResourceId::text).collect(Collectors.joining(", "));
    }

    void reportTemplateError(TemplateException failure) {
        addFinding(
                new Finding(0, failure.getDetail(), failure.getStructuredReason()),
                failure.getDetail(),
                failure.getLocation());
    }

    /** The line of {@code finding} is a line of this resource's own document. */
    void reportFinding(Finding finding) {
        reportError(finding, finding.message(), origin == null || finding.line() == 0 ? null : origin.templateOutput());
    }

    /** The line of {@code finding} is a line of {@code templateOutput}, or of the source file if that is null. */
    void reportError(Finding finding, String deduplicationKey, @Nullable TemplateOutput templateOutput) {
        if (templateOutput == null) {
            addFinding(finding, deduplicationKey, null);
        } else {
            addFinding(
                    new Finding(0, finding.message(), finding.reason()),
                    deduplicationKey,
                    templateOutput.locations().apply(finding.line()));
        }
    }

    private void addFinding(Finding finding, String deduplicationKey, @Nullable TemplateLocation location) {
        Reason reason =
                treeRenderer.renderer.templateEngine().addLineDigest(requireNonNull(finding.reason()), location);
        treeRenderer.findings.add(resource.id(), finding.message(), deduplicationKey, location, finding.line(), reason);
    }
}
