package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.fixtures.Unchecked.callUnchecked;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.SimulatorFixture;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.file.DirectoryTree;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.HealthChecks;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafType;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.model.yang.YangParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the starter against Cisco's YANG modules, and verifies the result with yanglint and the reference
 * configurations.
 */
@Tag("external")
class CiscoModelsIT extends AbstractStarterIT {
    @Override
    Path getYangDirectory() {
        return TestPaths.CISCO_YANG;
    }

    @Override
    void verifyDevice(String device) {
        assertYanglintAccepts(TestPaths.CISCO_YANG, fixture.devices.getStateFile(device));
        assertYanglintAccepts(TestPaths.STARTER_YANG, fixture.devices.getStateFile(device));
    }

    static void assertYanglintAccepts(Path yangDirectory, Path stateFile) {
        Path moduleDirectory = yangDirectory.equals(TestPaths.CISCO_YANG)
                ? copyWithoutCyclicWhen(stateFile.resolveSibling("models"))
                : yangDirectory;
        var command = new ArrayList<>(List.of("yanglint", "-p", moduleDirectory.toString(), "-t", "config"));
        Stream.of(
                        "ifmgr",
                        "l2-eth-infra",
                        "l2vpn",
                        "infra-policymgr",
                        "qos-ma",
                        "infra-sla",
                        "ethernet-cfm",
                        "infra-rsi",
                        "ipv4-io",
                        "ipv4-bgp")
                .forEach(module -> command.add(moduleDirectory
                        .resolve("Cisco-IOS-XR-" + module + "-cfg.yang")
                        .toString()));
        command.add(stateFile.toString());
        CommandResult result = runProcess(command);
        assertThat(result.exitCode()).as(result.stdout()).isZero();
    }

    /**
     * Copies Cisco's modules to {@code copyDirectory} without one of two mutually dependent {@code when} conditions,
     * for which yanglint rejects the policy module. QoS does not use the affected nodes.
     */
    private static Path copyWithoutCyclicWhen(Path copyDirectory) {
        var ciscoModules = new DirectoryTree(TestPaths.CISCO_YANG);
        for (FileInfo file : Files.exists(copyDirectory) ? List.<FileInfo>of() : ciscoModules.listFiles("")) {
            callUnchecked(() -> Files.writeString(
                    Files.createDirectories(copyDirectory).resolve(file.path()),
                    ciscoModules.readText(file).replace("count(../event-mode-match-all) = 0", "true()")));
        }
        return copyDirectory;
    }

    @Test
    void xconnectHealthCheckIsValidInCiscoSchema() throws IOException {
        fixture.git.writeFile("services/a.yaml", buildTunnelYaml("a", 200, 120, "edge01", "edge02"));
        fixture.pushAndDeploy();
        Map<String, String> checks = HealthChecks.of(Manifest.of(
                YamlReader.read(fixture.git.readManifests().get("zone0/service/edge01/service-a-edge01.yaml"))
                        .getFirst()));
        Map.Entry<String, String> check = Iterables.getOnlyElement(checks.entrySet());
        DocumentNode state = Scalar.of(check.getValue());
        for (UnresolvedPath.Step step :
                UnresolvedPath.parse(check.getKey()).steps().reversed()) {
            DocumentNode childNode = state;
            step.keys().forEach((key, value) -> ((Mapping) childNode).entries().put(key, Scalar.of(value)));
            state = DocumentNodes.createMapping(step.name(), step.keys().isEmpty() ? childNode : List.of(childNode));
        }
        Path file = Files.writeString(fixture.directory.resolve("state.json"), Json.write(state));
        CommandResult result = runProcess(List.of(
                "yanglint",
                "-p",
                TestPaths.CISCO_YANG.toString(),
                "-t",
                "get",
                TestPaths.CISCO_YANG.resolve("Cisco-IOS-XR-l2vpn-oper.yang").toString(),
                file.toString()));
        assertThat(result.exitCode()).as(result.stdout()).isZero();
    }

    @Test
    void linkProducesReferenceConfig() {
        fixture.git.writeFile("services/a.yaml", buildResourceYaml("L2Link", "lablink", """
      pseudowire: "150", description: L2 Link between two machines in lab, bandwidth: "100",
       firstEndpoint: {deviceName: edge01, interface: GigabitEthernet0/0/0/1},
       secondEndpoint: {deviceName: edge02, interface: GigabitEthernet0/0/0/22}"""));
        fixture.pushAndDeploy();

        assertThat(fixture.devices.readRunningConfig("edge01")).isEqualTo(readReferenceConfig("l2link-edge01"));
    }

    static String readReferenceConfig(String name) {
        return SimulatorFixture.readCanonicalJson(
                TestPaths.SHARED_DIRECTORY.resolve("reference/xr-examples/" + name + ".json"));
    }

    @ParameterizedTest
    @CsvSource({"edge02, 200, 120, l2tunnel-edge01", "edge01, 202, 122, l2tunnel-same-node-edge01"})
    void tunnelProducesReferenceConfig(String secondDevice, int vlan, int pseudowire, String referenceName) {
        fixture.git.writeFile("services/a.yaml", buildTunnelYaml("a", vlan, pseudowire, "edge01", secondDevice));
        fixture.pushAndDeploy();

        assertThat(fixture.devices.readRunningConfig("edge01")).isEqualTo(readReferenceConfig(referenceName));
    }

    @Test
    void starterSchemaIsSubsetOfCiscoSchema() {
        assertSchemaSubset(
                YangParser.parse(YangFiles.fromDirectory(TestPaths.STARTER_YANG), new IosXrProfile())
                        .root(),
                fixture.devices.getSchema().root());
    }

    private static void assertSchemaSubset(SchemaNode starterNode, SchemaNode ciscoNode) {
        assertThat(ciscoNode).as(starterNode.toString()).isNotNull();
        assertThat(Arrays.asList(
                        starterNode.kind(), starterNode.keys(), starterNode.traits(), starterNode.defaultValue()))
                .as(starterNode.toString())
                .isEqualTo(Arrays.asList(
                        ciscoNode.kind(), ciscoNode.keys(), ciscoNode.traits(), ciscoNode.defaultValue()));
        List<String> acceptedValues = generateSampleValues(starterNode.type())
                .filter(text -> starterNode.type().parse(text) != null)
                .toList();
        assertThat(acceptedValues)
                .as(starterNode.toString())
                .isNotEmpty()
                .allSatisfy(text -> assertThat(starterNode.type().parse(text))
                        .isEqualTo(ciscoNode.type().parse(text)));
        Iterables.concat(starterNode.children().values())
                .forEach(child -> assertSchemaSubset(child, ciscoNode.findMember(child.toString())));
    }

    private static Stream<String> generateSampleValues(LeafType type) {
        Stream<String> typeSpecificValues = switch (type) {
            case LeafType.EnumerationType names -> names.names().stream();
            case LeafType.UnionType union -> union.members().stream().flatMap(CiscoModelsIT::generateSampleValues);
            case LeafType.NumericType number ->
                number.ranges().stream()
                        .flatMap(range ->
                                Stream.of(range.min().toString(), range.max().toString()));
            default -> IntStream.range(' ', 0x17f).mapToObj(Character::toString);
        };
        return Stream.of(
                        typeSpecificValues,
                        IntStream.range(0, 70).mapToObj("x"::repeat),
                        Stream.of("true", "act", "pre", "10.0.0.255", "10.0.0.256", "010.0.0.1", "1.2.3.4%1"))
                .flatMap(values -> values);
    }
}
