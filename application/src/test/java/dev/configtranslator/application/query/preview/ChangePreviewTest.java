package dev.configtranslator.application.query.preview;

import static dev.configtranslator.fixtures.ResourceYaml.buildConfigYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_TEMPLATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.fixtures.SimulatorFixture;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.path.UnresolvedPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangePreviewTest {
    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    /** Returns the JSON value of every leaf of the devices, by device name and path. */
    private Map<String, String> readRunningLeaves() {
        var valuesByPath = new TreeMap<String, String>();
        for (String device : fleet.devices.readRunningConfigs().keySet()) {
            var binder = SchemaBinder.forDeviceResponses(SimulatorFixture.loadSchema(TestPaths.STARTER_YANG));
            binder.addItem(UnresolvedPath.parse("/"), Json.read(fleet.devices.readRunningConfig(device)));
            Set<DataPath> parentPaths = binder.getValuesByPath().keySet().stream()
                    .map(DataPath::getEnclosingInstance)
                    .collect(Collectors.toSet());
            Maps.filterKeys(binder.getValuesByPath(), path -> !parentPaths.contains(path))
                    .forEach((path, value) -> valuesByPath.put(device + path, value.toJson()));
        }
        return valuesByPath;
    }

    private static Map<String, String> extractLeafChanges(ChangePreview preview) {
        var changesByPath = new TreeMap<String, String>();
        for (ChangePreview.Change change : preview.getChanges()) {
            change.diff()
                    .getLeafDiffs()
                    .forEach(leaf -> changesByPath.put(
                            change.deviceName() + leaf.path(),
                            (leaf.before() == null ? null : leaf.before().toJson()) + " > "
                                    + (leaf.after() == null
                                            ? null
                                            : leaf.after().toJson())));
        }
        return changesByPath;
    }

    private List<Object> readBranchTipsAndTransactionCount() {
        return List.of(
                fleet.git.fetchTipId("main"), fleet.git.fetchTipId("status/main"), fleet.devices.countTransactions());
    }

    private void applyRandomEdit(Random random) {
        String name = "s" + random.nextInt(6);
        String file = "services/" + name + ".yaml";
        String firstDevice = "edge0" + (1 + random.nextInt(3));
        String secondDevice = "edge0" + (1 + random.nextInt(3));
        int vlan = 10 + random.nextInt(8);
        switch (random.nextInt(7)) {
            case 0, 1 ->
                fleet.writeFile(
                        file,
                        buildTunnelYaml(name, vlan, vlan, firstDevice, secondDevice)
                                .replaceAll("(?m)^ *pseudowire.*$", ""));
            case 2 ->
                fleet.writeFile(
                        file,
                        buildResourceYaml(
                                "L3VPN",
                                name,
                                "sites: [{name: x, deviceName: %s, interface: Gi0/0/0/5, vlan: %d}, {name: y, deviceName: %s, interface: Gi0/0/0/6, vlan: %2$d}]"
                                        .formatted(firstDevice, vlan, secondDevice)));
            case 3 ->
                fleet.writeFile(
                        file,
                        buildConfigYaml(
                                name,
                                "[{path: \"/interface-configurations/interface-configuration[active=act][interface-name=Loopback7]\", value: {description: d"
                                        + vlan % 2 + "}}]"));
            case 4 ->
                fleet.writeFile(
                        TUNNEL_TEMPLATE,
                        fleet.readFile(TUNNEL_TEMPLATE)
                                .replaceFirst("rewrite-type: pop.", "rewrite-type: pop" + (1 + random.nextInt(2))));
            default -> {
                fleet.writeFile(file, "");
                fleet.deletePath(file);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void matchesChangesOfNextRun(int seed) {
        var random = new Random(seed);
        int comparedLeafCount = 0;
        for (int step = 0; step < 8; step++) {
            IntStream.range(0, 3).forEach(_ -> applyRandomEdit(random));
            Map<String, String> leavesBefore = readRunningLeaves();
            List<Object> stateBeforePreview = readBranchTipsAndTransactionCount();

            ChangePreview offlinePreview = fleet.previewUncommittedFiles(false);
            ChangePreview livePreview = fleet.previewUncommittedFiles(true);

            assertThat(readBranchTipsAndTransactionCount()).isEqualTo(stateBeforePreview);
            TranslationResult result = fleet.runTranslator();
            fleet.reconciler.reconcilePending();
            Map<String, String> leavesAfter = readRunningLeaves();
            var actualChanges = new TreeMap<>(Maps.toMap(
                    Sets.filter(
                            Sets.union(leavesBefore.keySet(), leavesAfter.keySet()),
                            path -> !Objects.equals(leavesBefore.get(path), leavesAfter.get(path))),
                    path -> leavesBefore.get(path) + " > " + leavesAfter.get(path)));
            assertThat(extractLeafChanges(offlinePreview))
                    .as("step " + step)
                    .isEqualTo(actualChanges)
                    .isEqualTo(extractLeafChanges(livePreview));
            assertThat(offlinePreview.result().changes()).containsExactlyEntriesOf(result.changes());
            assertThat(offlinePreview.result().heldCount()).isEqualTo(result.heldCount());
            comparedLeafCount += actualChanges.size();
        }
        assertThat(comparedLeafCount).isGreaterThan(100);
    }
}
