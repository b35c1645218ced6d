package dev.configtranslator.application.command;

import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.fixtures.GitRepositoryFixture;
import dev.configtranslator.fixtures.GitServerFixture;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.git.repository.GitConnectionSettings;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.model.manifest.MassDeleteThreshold;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.model.yang.YangFiles;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Objects;
import java.util.UUID;

/** Runs {@link RepositoryTranslator} on the starter with one uncommitted tunnel. Fields apply to later runs. */
final class RepositoryTranslatorFixture implements AutoCloseable {
    static final String TUNNEL_FILE = "services/a.yaml";

    final Path directory;
    final GitRepositoryFixture git;

    Path cacheDirectory;
    String servicesLocation;
    String deviceConfigsLocation;
    String sourceBranch;
    int confirmedDeleteCount;

    /** Null selects the YANG files in the services repository. */
    Path yangDirectory = TestPaths.STARTER_YANG;

    /** Null selects the schemas in {@link #cacheDirectory}. */
    Path schemaCacheDirectory = TestPaths.CACHE_DIRECTORY;

    /** Called during a run, after it has fetched both branches. */
    Runnable beforeSchemaLoad = () -> {};

    RepositoryTranslatorFixture(Path directory) {
        this.directory = directory;
        git = new GitRepositoryFixture(directory);
        git.copyFiles(TestPaths.STARTER_DIRECTORY);
        git.writeFile(TUNNEL_FILE, buildTunnelYaml("a", 200, 120, "edge01", "edge02"));
        cacheDirectory = directory.resolve("cache");
        servicesLocation = git.servicesRepository.toString();
        deviceConfigsLocation = git.deviceConfigsRepository.toString();
    }

    /** Switches to an empty cache of Git objects and compiled schemas. */
    void useEmptyCache() {
        cacheDirectory = directory.resolve(UUID.randomUUID().toString());
        schemaCacheDirectory = null;
    }

    void useServer(GitServerFixture server) {
        servicesLocation = server.getUrl(git.servicesRepository);
        deviceConfigsLocation = server.getUrl(git.deviceConfigsRepository);
    }

    /** Translates with new mirrors, as a one-shot command does. */
    RepositoryTranslator.Report translate(boolean fullRender) {
        try (Mirror servicesMirror = openMirror(servicesLocation, !fullRender);
                Mirror deviceConfigsMirror = openMirror(deviceConfigsLocation, !fullRender)) {
            return translate(servicesMirror, deviceConfigsMirror, fullRender);
        }
    }

    /** Translates incrementally as the instance that has the directories of {@code layout}. */
    RepositoryTranslator.Report translateInstance(RepositoryLayout layout) {
        try (Mirror servicesMirror = openMirror(servicesLocation, true);
                Mirror deviceConfigsMirror = openMirror(deviceConfigsLocation, true)) {
            return translate(servicesMirror, deviceConfigsMirror, false, layout);
        }
    }

    RepositoryTranslator.Report translate(Mirror servicesMirror, Mirror deviceConfigsMirror, boolean fullRender) {
        return translate(servicesMirror, deviceConfigsMirror, fullRender, RepositoryLayout.DEFAULT);
    }

    private RepositoryTranslator.Report translate(
            Mirror servicesMirror, Mirror deviceConfigsMirror, boolean fullRender, RepositoryLayout layout) {
        var schemaCache =
                new SchemaCache(Objects.requireNonNullElse(schemaCacheDirectory, cacheDirectory), new IosXrProfile());
        var options = new TranslationOptions(
                new IosXrProfile(),
                layout,
                fullRender,
                MassDeleteThreshold.DEFAULT_MAX,
                confirmedDeleteCount,
                yangDirectory == null ? null : YangFiles.fromDirectory(yangDirectory),
                yangFiles -> {
                    beforeSchemaLoad.run();
                    return schemaCache.loadSchema(yangFiles);
                });
        return new RepositoryTranslator(servicesMirror, sourceBranch, deviceConfigsMirror, null, schemaCache)
                .run(options);
    }

    Mirror openMirror(String location, boolean usePartialClone) {
        return Mirror.open(
                Remote.of("REPO_PATH", location, GitConnectionSettings.NONE),
                cacheDirectory,
                usePartialClone,
                InstantSource.system());
    }

    /** Translates incrementally, and asserts that no problem is new. */
    TranslationResult translateSuccessfully() {
        TranslationResult result = translate(false).result();
        assertThat(result.hasNewProblems()).as(result.toString()).isFalse();
        return result;
    }

    TranslationResult pushAndTranslate() {
        git.commitAndPush();
        return translateSuccessfully();
    }

    /** Asserts that a run succeeds without pushing a commit. */
    void assertUpToDate(boolean fullRender) {
        RepositoryTranslator.Report report = translate(fullRender);
        assertThat(report.result().hasNewProblems())
                .as(report.result().toString())
                .isFalse();
        assertThat(report.wasPushed()).isFalse();
    }

    /** Asserts that a run fails because the mass-delete guard holds {@code serviceCount} services, and removes none. */
    void assertMassDeleteBlocked(int serviceCount) {
        TranslationResult result = translate(false).result();
        assertThat(result.hasNewProblems()).isTrue();
        assertThat(result.heldCount()).isEqualTo(serviceCount);
        assertThat(result.problems()).map(Problem::kind).containsOnly(Problem.Kind.AWAITING_CONFIRMATION);
        assertThat(result.changes()).isEmpty();
        assertThat(RepositoryTranslator.formatMassDeleteMessage(result))
                .startsWith("blocked the removals of " + serviceCount + " service");
    }

    @Override
    public void close() {
        git.close();
    }
}
