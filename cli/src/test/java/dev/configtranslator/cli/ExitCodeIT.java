package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static dev.configtranslator.fixtures.LoopbackPorts.findUnusedPort;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.simulator.gnmi.SelfSignedCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each failure prints one error line, exits with the code of its category, and loses no data. */
@ExtendWith(EndToEndExtension.class)
class ExitCodeIT {

    private EndToEndFixture fixture;

    @Test
    void exitsWith1AndKeepsDeviceConfigOnInvalidYaml() {
        fixture.pushAndDeploy();
        String originalConfig = fixture.devices.readRunningConfig("edge01");
        fixture.git.replaceInFile(TUNNEL_FILE, "vlan: \"200\"", "vlan: [200");
        fixture.git.commitAndPush();

        assertFails(fixture.cli.run("immediate", "--reconcile"), 1, "services/a.yaml:7: invalid YAML");
        assertThat(fixture.devices.readRunningConfig("edge01")).isEqualTo(originalConfig);
    }

    @ParameterizedTest
    @CsvSource({
        "immediate, IN_REPO_PATH",
        "immediate, OUT_REPO_PATH",
        "reconcile, OUT_REPO_PATH",
        "reconcile, GNMI_USERNAME",
        "reconcile, GNMI_PASSWORD"
    })
    void exitsWith2OnMissingSetting(String command, String setting) {
        fixture.pushAndDeploy();
        fixture.cli.environment.remove(setting);

        assertFails(fixture.cli.run(command), 2, setting);
    }

    @ParameterizedTest
    @CsvSource({
        "immediate, IN_BRANCH, mian, one of main",
        "immediate, OUT_SUBPATH, ../x, inside the repository",
        "immediate, MAX_DELETES, many, MAX_DELETES",
        "reconcile, OUT_SUBPATH, configs, OUT_SUBPATH",
        "reconcile, OUT_BRANCH, other, OUT_BRANCH",
        "reconcile, ZONES, zone9, zone0",
        "reconcile, GNMI_TIMEOUT, soon, GNMI_TIMEOUT"
    })
    void exitsWith2AndWritesNothingOnInvalidSetting(
            String command, String setting, String value, String expectedMessage) {
        fixture.pushAndDeploy();
        String originalTip = fixture.git.fetchTipId("main");
        fixture.cli.environment.put(setting, value);

        assertFails(fixture.cli.run(command), 2, expectedMessage);
        assertThat(fixture.git.fetchTipId("main")).isEqualTo(originalTip);
        assertThat(fixture.devices.countTransactions()).isEqualTo(2);
    }

    @Test
    void exitsWith2AndSuggestsCommandOnTypo() {
        assertFails(fixture.cli.run("imediate"), 2, "did you mean immediate?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"IN_REPO_PATH", "OUT_REPO_PATH"})
    void exitsWith3AndRedactsTokenOnUnreachableRemote(String setting) {
        fixture.git.commitAndPush();
        String reachableUrl =
                fixture.cli.environment.put(setting, "http://ci:t0ken@127.0.0.1:" + findUnusedPort() + "/repo.git");

        assertFails(fixture.cli.run("immediate"), 3, setting, "refused");
        assertThat(fixture.cli.run("immediate", "--verbose").toString())
                .contains("\tat ")
                .doesNotContain("t0ken");

        fixture.cli.environment.put(setting, reachableUrl);
        assertThat(fixture.cli.runSuccessfully("immediate").stdout()).contains("4 added");
    }

    @Test
    void unreachableDeviceBlocksNoOtherAndIsCleanedUpWhenReachable() {
        fixture.pushAndDeploy();
        fixture.devices.servers.get("edge02").close();
        fixture.git.deletePath(TUNNEL_FILE);
        fixture.git.commitAndPush();

        assertFails(fixture.cli.run("immediate", "--reconcile"), 1, "edge02: cannot reach 127.0.0.1:");
        assertThat(fixture.devices.readRunningConfig("edge01")).isEqualTo("{}");
        assertThat(fixture.devices.readRunningConfig("edge02")).contains("svcGroup");

        fixture.startDevice("edge02", null);
        fixture.cli.runSuccessfully("immediate", "--reconcile");
        assertThat(fixture.devices.readRunningConfig("edge02")).isEqualTo("{}");
    }

    @Test
    void exitsWith1AndOmitsPasswordOnDeviceAuthenticationFailure() {
        fixture.git.writeFile(TUNNEL_FILE, buildTunnelYaml("a", 200, 120, "edge01", "edge01"));
        fixture.git.commitAndPush();
        fixture.cli.environment.put("GNMI_PASSWORD", "not-the-one");

        CommandResult result = fixture.cli.run("immediate", "--reconcile");

        assertFails(result, 1, "edge01: authentication failed");
        assertThat(result.toString()).doesNotContain("not-the-one");
    }

    @Test
    void verifiesTlsAndNeverFallsBackToPlaintext() throws IOException {
        fixture.git.writeFile(TUNNEL_FILE, buildTunnelYaml("a", 200, 120, "edge01", "edge01"));
        fixture.git.replaceInFile("nodes/edge01.yaml", "insecure: true", "tlsServerName: ems.cisco.com");
        fixture.git.commitAndPush();
        assertFails(fixture.cli.run("immediate", "--reconcile"), 1, "does not use TLS");

        SelfSignedCertificate certificate = SelfSignedCertificate.loadOrCreate(fixture.directory.resolve("tls"));
        fixture.startDevice("edge01", certificate);
        assertFails(fixture.cli.run("reconcile"), 1, "TLS with 127.0.0.1", "cisco-cred/ as ca");
        assertThat(fixture.devices.countTransactions()).isZero();

        Path secretDirectory = Files.createDirectories(fixture.directory.resolve("secrets/cisco-cred"));
        Files.copy(certificate.certificate(), secretDirectory.resolve("ca"));
        Files.writeString(secretDirectory.resolve("password"), fixture.cli.environment.remove("GNMI_PASSWORD") + "\n");
        fixture.cli.runSuccessfully(
                "reconcile", "--credentials-dir", secretDirectory.getParent().toString());
        assertThat(fixture.devices.readRunningConfig("edge01")).contains("svcGroup");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "htp://t0ken@127.0.0.1:1/x.git",
                "https:/ci:t0ken@127.0.0.1:1/x.git",
                "http://ci:t0/ken@127.0.0.1:1/x.git"
            })
    void omitsCredentialsOfMalformedUrlFromError(String url) {
        CommandResult result = fixture.cli.run("immediate", "--in-repo-path", url, "--verbose");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.toString()).contains("IN_REPO_PATH").doesNotContain("ken@");
    }

    @Test
    void helpListsStandardOptionsWithoutPlaceholders() {
        assertThat(fixture.cli.runSuccessfully("--help").stdout())
                .contains("-h, --help", "-V, --version")
                .doesNotContain("${");
    }
}
