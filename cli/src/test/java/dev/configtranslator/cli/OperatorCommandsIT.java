package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildConfigYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.FaultInjector.ReceivedSetRequest;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.simulator.gnmi.SelfSignedCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class OperatorCommandsIT {

    private EndToEndFixture fixture;

    @Test
    void probeReportsPassedChecksAndRemedyForFailedCheck() {
        fixture.pushAndDeploy();
        assertThat(fixture.cli.runSuccessfully("probe", "edge01").stdout().lines())
                .hasSize(7)
                .allMatch(line -> line.startsWith("ok"));

        fixture.cli.environment.put("GNMI_PASSWORD", "wrong");
        assertThat(fixture.cli.run("probe", "edge01").stdout()).contains("ok      TLS", "FAILED  credentials");
        fixture.startDevice("edge02", SelfSignedCertificate.loadOrCreate(fixture.directory));
        assertThat(fixture.cli.run("probe", "edge02").stdout()).contains("remove insecure: true");
        fixture.devices.servers.get("edge03").close();
        assertThat(fixture.cli.run("probe", "edge03").stdout()).startsWith("FAILED  reachability");
        assertThat(fixture.devices.getDevice("edge01").getCommitCount()).isEqualTo(1);
    }

    @Test
    void presentsClientCertificateWhenDeviceRequiresIt() throws IOException {
        SelfSignedCertificate clientCertificate =
                SelfSignedCertificate.loadOrCreate(fixture.directory.resolve("client"));
        SelfSignedCertificate deviceCertificate =
                SelfSignedCertificate.loadOrCreate(fixture.directory.resolve("router"));
        fixture.startDevice("edge01", deviceCertificate.withClientCa(clientCertificate.certificate()));
        fixture.git.replaceInFile("nodes/edge01.yaml", "insecure: true", "tlsServerName: ems.cisco.com");
        Path secretDirectory = Files.createDirectories(fixture.directory.resolve("secrets/cisco-cred"));
        Files.copy(deviceCertificate.certificate(), secretDirectory.resolve("ca"));
        fixture.cli.environment.put(
                "CREDENTIALS_DIR", secretDirectory.getParent().toString());
        fixture.git.commitAndPush();
        assertFails(fixture.cli.run("immediate", "--reconcile"), 1, "client certificate");

        Files.copy(clientCertificate.certificate(), secretDirectory.resolve("cert"));
        Files.copy(clientCertificate.key(), secretDirectory.resolve("key"));
        fixture.cli.runSuccessfully("reconcile");
    }

    @Test
    void outputOfGetRoundTripsThroughTemplate() {
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "'{{ 010 }} {% x'");
        fixture.pushAndDeploy();
        String configItems = fixture.cli
                .runSuccessfully("get", "edge01", "/interface-configurations/interface-configuration")
                .stdout();

        fixture.git.writeFile(
                "translators/l2tunnel/tunnel.peb",
                buildConfigYaml("copy", "\n" + configItems.indent(4)).replace("edge01", "edge03"));
        fixture.pushAndDeploy();

        assertThat(fixture.cli
                        .runSuccessfully("get", "edge03", "/interface-configurations/interface-configuration")
                        .stdout())
                .isEqualTo(configItems)
                .contains("outer-range1-low: 200");
        assertThat(fixture.devices.readRunningConfig("edge03")).contains("{{ 010 }} {% x");
        assertFails(fixture.cli.run("get", "edge03", "/l2vpn"), 1, "has no configuration at");
    }

    @Test
    void resumeShowsChangesThatPauseBlocked() {
        fixture.pushAndDeploy();
        fixture.cli.runSuccessfully("pause", "a", "--reason=outage");
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "changed");
        fixture.pushAndDeploy();

        assertThat(fixture.cli.runSuccessfully("status", "a").stdout()).contains("Paused", "paused: outage");
        assertThat(fixture.cli.runSuccessfully("resume", "a").stdout()).contains("+   description changed");
        assertThat(fixture.devices.countTransactions()).isEqualTo(2);
    }

    @Test
    void resumeDryRunReportsRemainingPausesAndResumesNothing() {
        fixture.pushAndDeploy();
        fixture.cli.runSuccessfully("pause", "edge01", "edge02", "--reason", "outage");
        String statusTip = fixture.git.fetchTipId("status/main");

        Mapping preview = fixture.cli
                .runSuccessfully("resume", "edge01", "--dry-run", "--output", "json")
                .parseJson();

        assertThat(preview.getMapping("stillPaused").entries()).containsOnlyKeys("router edge02");
        assertThat(fixture.cli.runSuccessfully("resume", "edge01", "--dry-run").stdout())
                .contains("Nothing was resumed", "Still paused: router edge02: outage");
        assertThat(fixture.git.fetchTipId("status/main")).isEqualTo(statusTip);
    }

    @Test
    void forgetAcceptsOnlyDeviceRemovedFromRepository() {
        fixture.pushAndDeploy();
        fixture.devices.servers.get("edge02").close();
        assertFails(fixture.cli.run("forget", "edge02"), 2, "remove its services and its Node first");
        fixture.git.deletePath(TUNNEL_FILE);
        fixture.git.deletePath("nodes/edge02.yaml");
        fixture.git.commitAndPush();
        assertFails(fixture.cli.run("immediate", "--reconcile"), 1, "edge02: cannot reach");

        fixture.cli.runSuccessfully("forget", "edge02");
        fixture.cli.runSuccessfully("reconcile");
    }

    @Test
    void adoptExitsWith1UntilDifferentServiceIsAccepted() {
        fixture.pushAndDeploy();
        assertThat(fixture.cli.runSuccessfully("release", "a").stdout()).contains("Released L2Tunnel a");
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "other");
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");

        CommandResult result = fixture.cli.run("adopt", "--output", "json");

        assertThat(result.parseJson().getMappings("services"))
                .extracting(service ->
                        service.getText("name") + " " + service.getText("match") + " " + service.getText("adopted"))
                .containsExactly("a different false");
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(fixture.cli.runSuccessfully("adopt", "a", "--different").stdout())
                .contains("1 adopted");
    }

    @Test
    void loadsSchemaOfEachDeviceReleaseFromGit() throws Exception {
        String schemaYamlFormat = """
                apiVersion: inv.sdcio.dev/v1alpha1
                kind: Schema
                metadata: {name: xr-%s}
                spec: {provider: xr, version: "%1$s", repositories: [{repoURL: "%s", kind: %s, ref: "%s", dirs: [{src: yang, dst: xr}], schema: {models: [xr], excludes: [unwanted]}}]}
                ---
                """;
        fixture.git.writeFile(
                "yang/unwanted.yang",
                "module Cisco-IOS-XR-l2vpn-cfg { namespace urn:x; prefix x; revision 2099-01-01; container l2vpn; }");
        fixture.git.commitAndPush();
        fixture.git.client.tag().setName("new").call();
        fixture.git.replaceInFile("yang/Cisco-IOS-XR-l2-eth-infra-cfg.yang", "1..4094", "1..100");
        String oldReleaseCommit = fixture.git.commitAndPush();
        fixture.git.deletePath("yang");
        fixture.git.writeFile(
                "nodes/schemas.yaml",
                schemaYamlFormat.formatted("7.10", fixture.git.workTree, "hash", oldReleaseCommit)
                        + schemaYamlFormat.formatted("7.11", fixture.git.workTree, "tag", "new"));
        fixture.git.replaceInFile(
                "translators/node/connection.peb",
                "  addresses:",
                "  defaultSchema: {provider: xr, version: {{ metadata.name == 'edge01' ? '7.11' : '7.10' }} }\n  addresses:");
        fixture.cli.environment.remove("YANG_PATH");
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");

        CommandResult result = fixture.cli.run("reconcile");
        assertThat(result.exitCode() + result.stderr())
                .startsWith("1error: edge02: ")
                .contains("1..100")
                .doesNotContain("error: edge01");
        assertThat(fixture.faults.receivedSetRequests)
                .extracting(ReceivedSetRequest::device)
                .containsOnly("edge01");
    }

    @Test
    void loadsSchemaFromServicesRepositoryWithoutYangPath() {
        fixture.cli.environment.remove("YANG_PATH");
        fixture.pushAndDeploy();
        fixture.cli.runSuccessfully("pause", "--reason", "freeze");
        fixture.cli.runSuccessfully("resume");
        fixture.cli.environment.remove("IN_REPO_PATH");
        assertFails(fixture.cli.run("reconcile"), 2, "this command requires a YANG schema", "YANG_PATH");
    }
}
