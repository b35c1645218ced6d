package dev.configtranslator.application.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.google.common.base.Suppliers;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.secret.CredentialProvider;
import dev.configtranslator.git.repository.GitConnectionSettings;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.model.yang.YangFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Loads the YANG modules that SDCIO Schemas reference in Git repositories. Each repository is fetched without history,
 * and the result is cached.
 */
public final class GitSchemaLoader implements AutoCloseable {
    /** A branch can move, so a loaded schema expires after this time. */
    private static final Duration CACHE_TTL = Duration.ofMinutes(10);

    private final Path cacheDirectory;
    private final SchemaCache schemaCache;
    private final GitConnectionSettings gitSettings;
    private final CredentialProvider credentials;
    private final InstantSource clock;
    private final Map<String, Mirror> mirrors = new HashMap<>();
    private final Cache<String, Supplier<Schema>> loadResults;

    /**
     * {@code gitSettings} supplies the CA, proxy and SSH key. Its password is for the services and device-configs
     * repositories, and is never sent to a Schema's repository.
     */
    public GitSchemaLoader(
            Path cacheDirectory,
            SchemaCache schemaCache,
            GitConnectionSettings gitSettings,
            CredentialProvider credentials,
            InstantSource clock) {
        this.cacheDirectory = cacheDirectory;
        this.schemaCache = schemaCache;
        this.gitSettings = gitSettings;
        this.credentials = credentials;
        this.clock = clock;
        loadResults = RepositoryCaches.createExpiringCache(CACHE_TTL, clock);
    }

    /**
     * {@code schemaSpecs} is a JSON array of the specs of the Schemas that match a device. It must contain exactly one.
     */
    public Schema loadSchema(String schemaSpecs) {
        return loadResults.get(schemaSpecs, this::tryLoadSchema).get();
    }

    /** A failure is cached too, so that thousands of devices do not each wait for the same failure. */
    private Supplier<Schema> tryLoadSchema(String schemaSpecs) {
        try {
            List<DocumentNode> specs = Json.read(schemaSpecs).asList("the Schemas");
            if (specs.size() != 1) {
                throw new InputException(
                        specs.size() + " Schemas match the device; name one as defaultSchema in its DiscoveryRule");
            }
            return Suppliers.ofInstance(
                    schemaCache.loadSchema(fetchYangFiles(specs.getFirst().asMapping("spec"))));
        } catch (InputException | SettingException | EnvironmentException | PatternSyntaxException e) {
            return () -> {
                throw new DeviceException(
                        DeviceException.Kind.SETUP, "cannot load the device's schema: " + e.getMessage());
            };
        }
    }

    private synchronized YangFiles fetchYangFiles(Mapping spec) {
        var fileSets = new ArrayList<YangFiles>();
        for (Mapping repository : spec.getMappings("repositories")) {
            Snapshot tree = fetchRepository(repository);
            Mapping schemaSelection = repository.getMapping("schema");
            List<String> includedPaths = Stream.concat(
                            (schemaSelection.getList("models").isEmpty()
                                            ? List.of(".")
                                            : DocumentNodes.getTextList(schemaSelection, "models"))
                                    .stream(),
                            DocumentNodes.getTextList(schemaSelection, "includes").stream())
                    .map(path -> FileTree.normalizeDirectory("a Schema's models", path))
                    .toList();
            List<Pattern> excludePatterns = DocumentNodes.getTextList(schemaSelection, "excludes").stream()
                    .map(Pattern::compile)
                    .toList();
            for (Mapping directoryMapping :
                    repository.getList("dirs").isEmpty() ? List.of(Mapping.EMPTY) : repository.getMappings("dirs")) {
                String source = FileTree.normalizeDirectory("a Schema's src", directoryMapping.getText("src", "."));
                String destination =
                        FileTree.normalizeDirectory("a Schema's dst", directoryMapping.getText("dst", "."));
                fileSets.add(new YangFiles(
                        tree,
                        YangFiles.fromTree(tree, source).files().stream()
                                .filter(file -> {
                                    String destinationPath = FileTree.joinPath(
                                            destination,
                                            file.path().substring(source.isEmpty() ? 0 : source.length() + 1));
                                    return !file.link()
                                            && includedPaths.stream()
                                                    .anyMatch(path -> FileTree.containsPath(path, destinationPath))
                                            && excludePatterns.stream()
                                                    .noneMatch(pattern -> pattern.matcher(destinationPath)
                                                            .find());
                                })
                                .toList()));
            }
        }
        YangFiles allFiles = YangFiles.combineSets(fileSets);
        if (allFiles.files().isEmpty()) {
            throw new InputException("the Schema selects no .yang file; check dirs and models");
        }
        return allFiles;
    }

    private Snapshot fetchRepository(Mapping repository) {
        String secretName =
                repository.get("credentials") == null ? "" : NameValidator.getValidName(repository, "credentials");
        UnaryOperator<String> readSecretField =
                key -> credentials.readText(secretName, key).orElse("");
        Mirror mirror = mirrors.computeIfAbsent(
                repository.getText("repoURL") + " " + secretName,
                _ -> Mirror.open(
                        Remote.of(
                                "the Schema's repoURL",
                                repository.getText("repoURL"),
                                gitSettings.withCredentials(
                                        readSecretField.apply("username"), readSecretField.apply("password"))),
                        cacheDirectory,
                        false,
                        clock));
        String ref = repository.getText("ref");
        String refName = switch (repository.getText("kind", "tag")) {
            case "tag" -> "refs/tags/" + ref;
            case "branch" -> "refs/heads/" + ref;
            case "hash" -> ref;
            default -> throw repository.createInvalidValueError("kind", "tag, branch or hash");
        };
        return Mirror.runWithCacheRecovery(List.of(mirror), () -> mirror.fetchWithoutHistory(refName));
    }

    @Override
    public synchronized void close() {
        mirrors.values().forEach(Mirror::close);
    }
}
