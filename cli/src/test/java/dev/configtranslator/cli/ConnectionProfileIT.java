package dev.configtranslator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.simulator.gnmi.Quirk;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class ConnectionProfileIT {
    private static final String TEMPLATE = "translators/node/connection.peb";

    private EndToEndFixture fixture;

    @Test
    void rejectsUnsupportedProtocol() {
        fixture.git.replaceInFile(TEMPLATE, "protocol: gnmi", "protocol: netconf");
        CommandResult result = fixture.cli.run("validate", fixture.git.workTree.toString());
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stdout() + result.stderr()).contains("protocol must be gnmi", "netconf");
    }

    @Test
    void reportsMissingProfileInsteadOfUsingDefaultPort() {
        fixture.git.replaceInFile(TEMPLATE, "connectionProfile: {{ profile }}", "connectionProfile: misspelt");
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        CommandResult result = fixture.cli.run("reconcile");
        assertThat(result.exitCode()).isNotZero();
        assertThat(result.stdout() + result.stderr())
                .contains("connectionProfile \"misspelt\"")
                .doesNotContain("57400");
        assertThat(fixture.faults.receivedSetRequests).isEmpty();
    }

    @Test
    void doesNotWriteToDeviceThatReportsNoHostname() {
        fixture.devices.restartDevicesWithQuirks(Quirk.ORIGIN_MODULE);
        fixture.git.replaceInFile(
                TEMPLATE,
                "{%- if spec.tlsServerName is defined %}",
                "  annotations: {config-translator.dev/pathForm: cisco_native}\n{%- if spec.tlsServerName is defined %}");
        fixture.git.commitAndPush();

        assertThat(fixture.cli.run("immediate", "--reconcile").stderr())
                .contains("edge01: the device at", "does not report its hostname");
        assertThat(fixture.faults.receivedSetRequests).isEmpty();

        fixture.git.replaceInFile("nodes/edge01.yaml", "insecure: true", "insecure: true\n  checkHostName: false");
        fixture.git.commitAndPush();
        assertThat(fixture.cli.run("immediate", "--reconcile").stderr().lines().filter(line -> line.contains("edge01")))
                .isNotEmpty()
                .noneMatch(line -> line.contains("hostname"));
    }

    @Test
    void doesNotContactDeviceOfUnknownPlatform() {
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        fixture.git.writeDeviceConfigsFiles(fixture.git.readManifests().entrySet().stream()
                .filter(manifest -> manifest.getValue().contains("kind: DiscoveryRule"))
                .collect(Collectors.toMap(
                        manifest -> "configurations/" + manifest.getKey(),
                        manifest -> manifest.getValue()
                                .replace(
                                        "metadata:\n",
                                        "metadata:\n  annotations: {config-translator.dev/platform: junos}\n"))));
        var contactedDevices = new CopyOnWriteArrayList<String>();
        fixture.faults.onRpc = contactedDevices::add;

        CommandResult result = fixture.cli.run("reconcile");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("unknown platform \"junos\"", "the platforms are iosxr");
        assertThat(contactedDevices).isEmpty();
    }
}
