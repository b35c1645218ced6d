package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.fixtures.Polling;
import dev.configtranslator.fixtures.TestPaths;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Deploys the unmodified services repository of the thesis to devices that the {@code simulate} command serves. */
@Tag("external")
class ThesisRepositoryIT {
    private EndToEndFixture fixture;
    private Thread simulatorThread;

    @BeforeEach
    void startSimulator(@TempDir Path directory) {
        fixture = new EndToEndFixture(directory, TestPaths.STARTER_YANG);
        fixture.git.copyFiles(TestPaths.SHARED_DIRECTORY.resolve("thesis-repo"));
        var simulatorOutput = new StringWriter();
        var context = new CommandContext(
                Map.copyOf(fixture.cli.environment),
                new PrintWriter(simulatorOutput),
                new PrintWriter(simulatorOutput, true),
                false);
        simulatorThread = Thread.ofPlatform()
                .start(() -> Cli.run(
                        context,
                        "simulate",
                        "--device",
                        "edge01=127.0.0.11:57400",
                        "edge02=127.0.0.12:57400",
                        "--insecure",
                        "--yang",
                        TestPaths.CISCO_YANG.toString(),
                        "--state-dir",
                        directory.resolve("routers").toString()));
        Polling.waitUntil(
                simulatorOutput::toString,
                () -> simulatorOutput.toString().contains("ready") || !simulatorThread.isAlive());
        assertThat(simulatorOutput.toString()).contains("ready");
    }

    @AfterEach
    void stopSimulator() throws InterruptedException {
        simulatorThread.interrupt();
        simulatorThread.join();
        fixture.close();
    }

    @Test
    void appliesReferenceConfigAndDeletesItCompletely() {
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        fixture.cli.runSuccessfully("reconcile", "--yang", TestPaths.CISCO_YANG.toString());

        assertThat(fixture.devices.readRunningConfig("edge01"))
                .isEqualTo(CiscoModelsIT.readReferenceConfig("l2tunnel-edge01"));
        assertThat(fixture.devices.readRunningConfig("edge02"))
                .isEqualTo(fixture.devices.readRunningConfig("edge01").replace("10.10.10.11", "10.10.10.10"));
        CiscoModelsIT.assertYanglintAccepts(TestPaths.CISCO_YANG, fixture.devices.getStateFile("edge01"));
        CiscoModelsIT.assertYanglintAccepts(TestPaths.CISCO_YANG, fixture.devices.getStateFile("edge02"));

        fixture.git.deletePath("services/serviceA.yaml");
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        fixture.cli.runSuccessfully("reconcile", "--yang", TestPaths.CISCO_YANG.toString());
        assertThat(fixture.devices.readRunningConfig("edge01") + fixture.devices.readRunningConfig("edge02"))
                .isEqualTo("{}{}");
    }

    @Test
    void grpcurlWritesAndReadsSimulator() {
        String path =
                "{\"origin\": \"Cisco-IOS-XR-shellutil-cfg\", \"elem\": [{\"name\": \"host-names\"}, {\"name\": \"host-name\"}]}";
        String value = Base64.getEncoder().encodeToString("\"lab\"".getBytes(UTF_8));

        assertThat(runGrpcurl(
                        "Set",
                        "{\"update\": [{\"path\": " + path + ", \"val\": {\"json_ietf_val\": \"" + value + "\"}}]}"))
                .contains("\"op\": \"UPDATE\"");
        assertThat(runGrpcurl("Get", "{\"path\": [" + path + "], \"encoding\": \"JSON_IETF\"}"))
                .contains(value);
        assertThat(fixture.devices.readRunningConfig("edge01")).contains("\"host-name\":\"lab\"");
    }

    private static String runGrpcurl(String rpcName, String request) {
        return runProcess(List.of(
                        "grpcurl",
                        "-plaintext",
                        "-H",
                        "username: admin",
                        "-H",
                        "password: router-secret",
                        "-import-path",
                        TestPaths.PROJECT_ROOT
                                .resolve("gnmi-proto/src/main/proto")
                                .toString(),
                        "-proto",
                        "gnmi.proto",
                        "-d",
                        request,
                        "127.0.0.11:57400",
                        "gnmi.gNMI/" + rpcName))
                .stdout();
    }
}
