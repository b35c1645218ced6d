package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CacheFiles;
import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.GitServerFixture;
import dev.configtranslator.fixtures.SshServerFixture;
import dev.configtranslator.fixtures.TeamTranslators;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The options, exit codes and output with which commands access Git repositories. */
@ExtendWith(EndToEndExtension.class)
class RepositoryIT {
    private EndToEndFixture fixture;

    @Test
    void firstRunCreatesOneCommitAndSecondRunCreatesNone() {
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate", "--reconcile");
        String manifestsTip = fixture.git.fetchTipId("main");
        String statusTip = fixture.git.fetchTipId("status/main");

        assertThat(fixture.cli
                        .runSuccessfully("immediate", "--output", "json")
                        .parseJson()
                        .getBoolean("pushed", true))
                .isFalse();
        fixture.cli.runSuccessfully("immediate", "--full");
        fixture.cli.runSuccessfully("reconcile");

        assertThat(fixture.git.fetchTipId("main")).isEqualTo(manifestsTip);
        assertThat(fixture.git.fetchTipId("status/main")).isEqualTo(statusTip);
        assertThat(fixture.devices.countTransactions()).isEqualTo(2);
    }

    @Test
    void explainsBlockedMassDeleteAndAcceptsConfirmationOption() {
        fixture.git.addTunnels(9);
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        fixture.git.deletePath("services");
        fixture.git.commitAndPush();

        assertFails(
                fixture.cli.run("immediate"),
                1,
                "blocked the removals of 10 services",
                "--allow-mass-delete 10",
                "Allow-Mass-Delete: 10");
        assertThat(fixture.cli
                        .runSuccessfully("immediate", "--allow-mass-delete", "10")
                        .stdout())
                .contains("10 removed", "removed L2Tunnel a");
        assertThat(fixture.cli.runSuccessfully("immediate").stdout()).startsWith("Nothing to do");
    }

    @Test
    void reportsErrorsFromEarlierCommitsAsWarnings() {
        fixture.git.writeFile("services/typo.yaml", "{");
        fixture.git.commitAndPush();
        assertFails(fixture.cli.run("immediate"), 1, "services/typo.yaml:1");
        assertFails(fixture.cli.run("immediate"), 1, "services/typo.yaml:1");
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fixture.git.commitAndPush();

        assertThat(fixture.cli.runSuccessfully("immediate").stderr()).startsWith("warning: services/typo.yaml:1");
    }

    @Test
    void sharedInputAndOutputBranchDoesNotRetriggerTranslation() {
        fixture.git.deletePath("samples");
        fixture.git.commitAndPush();
        fixture.cli.environment.putAll(Map.of(
                "OUT_REPO_PATH",
                fixture.git.servicesRepository.toString(),
                "SERVICES_SUBPATH",
                ".",
                "NODES_SUBPATH",
                "."));

        assertThat(fixture.cli.runSuccessfully("immediate", "--reconcile").stdout())
                .contains("4 added");
        assertThat(fixture.cli.runSuccessfully("immediate").stdout()).startsWith("Nothing to do");
        assertThat(fixture.cli.runSuccessfully("immediate", "--full").stdout()).startsWith("Nothing to do");
    }

    @Test
    void instanceReadsAndWritesOnlyDirectoriesOfItsOptions() {
        TeamTranslators.writeTeams(fixture.git);
        fixture.git.commitAndPush();

        CommandResult result = fixture.cli.runSuccessfully(
                "immediate",
                "--translators-subpath",
                "translators/team1",
                "--internaldb-subpath",
                "translator-db/team1");

        assertThat(result.stderr()).isEmpty();
        assertThat(fixture.git.readManifests().keySet())
                .singleElement()
                .asString()
                .contains("note1");
        assertThat(fixture.git.readDeviceConfigsFiles("main", "translator-db").keySet())
                .isNotEmpty()
                .allMatch(path -> path.startsWith("team1/"));
    }

    @Test
    void usesPartialCloneForTranslationAndReconcilesFromIt() throws IOException {
        fixture.git.addTunnels(9);
        fixture.pushAndDeploy();
        String unrelatedBlob = fixture.git.enlargeDeviceConfigs();
        try (var server = new GitServerFixture(fixture.directory)) {
            fixture.cli.environment.put("IN_REPO_PATH", server.getUrl(fixture.git.servicesRepository));
            fixture.cli.environment.put("OUT_REPO_PATH", server.getUrl(fixture.git.deviceConfigsRepository));
            Path cacheDirectory = useEmptyCache("first");
            fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
            fixture.git.commitAndPush();
            assertThat(fixture.cli.runSuccessfully("immediate").stdout()).contains("1 changed");
            assertThat(CacheFiles.isCached(cacheDirectory, unrelatedBlob)).isFalse();
            assertThat(cacheDirectory.resolve("yang")).doesNotExist();

            fixture.git.replaceInFile(TUNNEL_FILE, "desc2", "desc3");
            fixture.git.commitAndPush();
            assertThat(fixture.cli.runSuccessfully("immediate", "--reconcile").stdout())
                    .contains("1 changed", "2 changed");
            assertThat(fixture.devices.readRunningConfig("edge01")).contains("desc3");

            // A reconciler with an empty cache fetches the history that shows the deletion to be the translator's.
            fixture.git.deletePath("services");
            fixture.git.commitAndPush("Close down\n\nAllow-Mass-Delete: 10");
            fixture.cli.runSuccessfully("immediate");
            useEmptyCache("second");
            fixture.cli.runSuccessfully("reconcile");
            assertThat(fixture.devices.readRunningConfig("edge01")).isEqualTo("{}");
        }
    }

    private Path useEmptyCache(String name) {
        Path cacheDirectory = fixture.directory.resolve(name);
        fixture.cli.environment.put("CACHE_DIR", cacheDirectory.toString());
        return cacheDirectory;
    }

    @Test
    void exitsWith3AfterGitTimeoutAndSucceedsInNextRun() throws IOException {
        fixture.git.commitAndPush();
        try (var stalledServer = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String url = "git://127.0.0.1:" + stalledServer.getLocalPort() + "/repo.git";

            assertFails(
                    fixture.cli.run("immediate", "--in-repo-path", url, "--git-timeout", "1s"),
                    3,
                    "timed out after 1 s");
        }
        fixture.cli.runSuccessfully("immediate");
    }

    @Test
    @Tag("external")
    void readsSshSettingsFromVariablesAndOptions() throws IOException {
        fixture.git.commitAndPush();
        try (var server = new SshServerFixture(fixture.directory)) {
            fixture.cli.environment.put("IN_REPO_PATH", server.getUrl(fixture.git.servicesRepository));
            fixture.cli.environment.put("OUT_REPO_PATH", server.getUrl(fixture.git.deviceConfigsRepository));
            fixture.cli.environment.put(
                    "GIT_SSH_KEY_FILE",
                    server.generateKey("user", "ed25519", "key phrase").toString());
            fixture.cli.environment.put("GIT_SSH_PASSPHRASE", "key phrase");
            fixture.cli.environment.put(
                    "GIT_KNOWN_HOSTS_FILE", server.writeKnownHosts("host").toString());
            Path unauthorizedKey = server.generateKey("unauthorized", "ed25519", "");

            assertFails(
                    fixture.cli.run("immediate", "--git-ssh-key-file", unauthorizedKey.toString()),
                    3,
                    "no SSH key was accepted");
            assertFails(
                    fixture.cli.run(
                            "immediate",
                            "--git-known-hosts-file",
                            server.writeKnownHosts().toString()),
                    3,
                    "host key");
            fixture.cli.runSuccessfully("immediate", "--reconcile");
        }
        assertThat(fixture.devices.readRunningConfig("edge01")).contains("desc1");
    }
}
