package dev.configtranslator.core.argocd;

import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.document.TextDecoder;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.manifest.DiscoveryRule;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ManifestPath;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rendered manifests, including this run's edits. */
record RenderedManifestReader(FileEdits edits, String outputDirectory, TypedTableView<ManifestOwner> owners) {
    /** A parsed manifest and its reference. */
    record RenderedManifest(ManifestRef manifestRef, Manifest manifest) {
        ManifestPath getManifestPath() {
            return manifestRef.path();
        }

        /**
         * Warns and returns false if the manifest refers to a secret. Such a manifest was not rejected if it predates
         * the ArgoCD resource.
         */
        boolean isPublishable(Consumer<String> warn) {
            boolean hasSecretReference = ArgoSpec.hasSecretReference(manifest.body());
            if (hasSecretReference) {
                warn.accept(getManifestPath().toPath()
                        + " refers to a secret, which SDCIO cannot resolve, so it is not published");
            }
            return !hasSecretReference;
        }
    }

    /** Returns the manifest paths in {@code directory} that this run has written or deleted. */
    Stream<ManifestPath> streamChangedPaths(String directory) {
        return edits.getChangesIn(directory).keySet().stream()
                .map(name -> findManifestPath(directory + "/" + name))
                .filter(Objects::nonNull);
    }

    @Nullable
    ManifestPath findManifestPath(String path) {
        return FileTree.containsPath(outputDirectory, path)
                ? ManifestPath.parse(path.substring(outputDirectory.length() + 1))
                : null;
    }

    Stream<ManifestRef> streamManifestRefs(String device) {
        return owners.stream(device + "/").map(row -> row.getValue().manifestRef());
    }

    boolean hasManifest(String key) {
        return owners.get(key) != null;
    }

    /**
     * Reads the manifests of {@code keys}. One that was manually deleted or is invalid is skipped, so its published
     * object stays unchanged.
     */
    List<RenderedManifest> readManifests(Collection<String> keys) {
        return keys.stream()
                .map(owners::get)
                .filter(Objects::nonNull)
                .map(ManifestOwner::manifestRef)
                .toList()
                .parallelStream()
                .flatMap(manifestRef -> readManifest(
                        FileTree.joinPath(outputDirectory, manifestRef.path().toPath()),
                        manifestRef.path().device())
                        .map(manifest -> new RenderedManifest(manifestRef, manifest))
                        .stream())
                .toList();
    }

    private Optional<Manifest> readManifest(String path, String device) {
        return readContent(path).flatMap(bytes -> parseManifest(bytes, device));
    }

    /** Reads the manifest at {@code path} as it was before this run. */
    Optional<Manifest> readPreviousManifest(String path) {
        return Optional.ofNullable(edits.getBase().findFile(path))
                .flatMap(file -> parseManifest(edits.getBase().readBytes(file), ""));
    }

    private static Optional<Manifest> parseManifest(byte[] bytes, String device) {
        try {
            Optional<Manifest> parsed = YamlReader.read(TextDecoder.decode(bytes)).stream()
                    .findFirst()
                    .map(Manifest::of);
            parsed.filter(Manifest::isConfig).ifPresent(ConfigSpec::of);
            parsed.filter(manifest ->
                            manifest.hasGroupAndKind(Manifest.INVENTORY_GROUP, DiscoveryRule.KIND) && !device.isEmpty())
                    .ifPresent(rule -> DiscoveryRule.of(rule, device));
            return parsed;
        } catch (InputException _) {
            return Optional.empty();
        }
    }

    Optional<byte[]> readContent(String path) {
        FileInfo baseFile = edits.getBase().findFile(path);
        return edits.findHash(path)
                .map(hash -> baseFile != null && baseFile.hash().equals(hash)
                        ? edits.getBase().readBytes(baseFile)
                        : edits.loadContent(hash));
    }
}
