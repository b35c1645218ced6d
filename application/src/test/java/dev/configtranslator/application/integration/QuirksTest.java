package dev.configtranslator.application.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.fixtures.SimulatorFixture;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.gnmi.GnmiDriver;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.IncrementalScopeScenario;
import dev.configtranslator.reconciler.fixture.OutOfBandEditor;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.simulator.gnmi.Quirk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The reconciler reaches the desired state under each known IOS XR quirk, without redundant transactions. */
class QuirksTest {
    @TempDir
    Path directory;

    /** Omits SLOW, which changes no response. */
    static Stream<List<Quirk>> generateQuirkCombinations() {
        List<Quirk> quirks =
                Stream.of(Quirk.values()).filter(quirk -> quirk != Quirk.SLOW).toList();
        List<Quirk> combinedQuirks = quirks.stream()
                .filter(quirk -> quirk != Quirk.ORIGIN_MODULE && quirk != Quirk.ORIGIN_NONE)
                .toList();
        return Stream.concat(quirks.stream().map(List::of), Stream.of(combinedQuirks));
    }

    private static DeviceReport deployItems(GitAndGrpcLabFixture fixture, String items) {
        fixture.putConfig("r", "a", "", items == null ? null : "priority: 10, config: " + items);
        return fixture.commitAndReconcile();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void detectsUnmanagedEntryDespitePartialGetResponse(int priorGetCount) throws IOException {
        try (var fixture = new GitAndGrpcLabFixture(directory)) {
            OutOfBandEditor editor = fixture.addDevice("r", List.of(Quirk.LAGGING_GETS));
            editor.mergeValue("/lab:ports", "{'port': [{'name': 'a'}, {'name': 'b', 'note': 'unmanaged'}]}");
            IntStream.range(0, priorGetCount).forEach(_ -> editor.device().nextGetIndex());

            DeviceReport report = deployItems(fixture, "[{path: '/ports/port[name=b]/note', value: owned}]");

            assertThat(report.syncStatus()).isEqualTo(SyncStatus.CONFLICT);
            assertThat(editor.getRunningJson()).contains("unmanaged");
        }
    }

    @ParameterizedTest
    @MethodSource("generateQuirkCombinations")
    void createsUpdatesAndDeletesServiceAlongsideUnmanagedConfig(List<Quirk> quirks) throws IOException {
        try (var fixture = new GitAndGrpcLabFixture(directory)) {
            OutOfBandEditor editor = fixture.addDevice("r", quirks);
            editor.mergeValue("/lab:ports", "{'port': [{'name': 'unmanaged', 'up': true}]}");
            String originalConfig = editor.getRunningJson();
            String items =
                    "[{path: '/ports/port[name=a/1]', value: {up: false, note: one, unit: [{id: 1, medium: fibre}]}}, {path: '/ports/port[name=unmanaged]/vlan', value: 5}, {path: '/filter/rule[name=r]', value: {}}]";

            assertThat(deployItems(fixture, items).syncStatus()).isEqualTo(SyncStatus.APPLIED);
            assertThat(fixture.reconciler.reconcileAll().getReport("r").syncStatus())
                    .isEqualTo(SyncStatus.APPLIED);
            assertThat(deployItems(fixture, items.replace("note: one", "note: two"))
                            .syncStatus())
                    .isEqualTo(SyncStatus.APPLIED);
            assertThat(editor.getRunningJson()).contains("'note':'two'");
            assertThat(deployItems(fixture, null).syncStatus()).isEqualTo(SyncStatus.APPLIED);

            assertThat(editor.getRunningJson()).isEqualTo(originalConfig);
            assertThat(editor.device().getCommitCount())
                    .as("one out-of-band edit, and one transaction for each of the three changes")
                    .isEqualTo(4);
        }
    }

    @Test
    void incrementalAndFullReadsProduceSameStateUnderReadQuirks(@TempDir Path fullDirectory) throws IOException {
        List<Quirk> quirks = List.of(
                Quirk.EMPTY_REPLIES,
                Quirk.QUOTED_KEYS,
                Quirk.LAGGING_GETS,
                Quirk.DEFAULTS_ECHOED,
                Quirk.ENTRIES_AS_ARRAYS,
                Quirk.UNKNOWN_NODES);
        try (var incrementalFixture = new GitAndGrpcLabFixture(directory);
                var fullFixture = new GitAndGrpcLabFixture(fullDirectory)) {
            IncrementalScopeScenario.compareFixtures(
                    0,
                    incrementalFixture,
                    fullFixture,
                    fixture -> quirks.stream()
                            .map(quirk -> fixture.addDevice(quirk.getLabel(), List.of(quirk)))
                            .toList());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"QUOTED_KEYS", "ORIGIN_CISCO_NATIVE", "ORIGIN_NONE", "EMPTY_REPLIES"})
    void aggregatesHealthOfChildResources(Quirk quirk) throws IOException {
        var fleet = new InMemoryFleetFixture();
        fleet.reconciler.driver = new GnmiDriver();
        try (var devices = new SimulatorFixture(directory, TestPaths.STARTER_YANG, quirk)) {
            List.of("edge01", "edge02", "edge03")
                    .forEach(name -> fleet.setNodePort(name, devices.startDevice(name, null)));
            devices.configureLoopbacks();
            fleet.addTunnels(5);
            fleet.addVpn("v", "edge01", "edge03");
            fleet.deploySuccessfully();
            assertThat(StatusOverview.of(fleet.readFleet()).getServices())
                    .hasSize(7)
                    .allMatch(service -> service.healthSummary().health() == Health.UP);

            Files.writeString(devices.getStateFile("edge03").resolveSibling("edge03.failed"), "gi 0/0/0/5\r\n");
            fleet.reconciler.reconcileAll().assertSucceeded();
            StatusOverview overview = StatusOverview.requireByName(fleet.readFleet(), "v");
            StatusEntry vpn = overview.getSingleEntry("v");
            assertThat(vpn.healthSummary().health()).isEqualTo(Health.DEGRADED);
            assertThat(overview.loadDetails(vpn).children())
                    .map(
                            StatusEntry::getName,
                            StatusEntry::syncStatus,
                            child -> child.healthSummary().health())
                    .containsExactlyInAnyOrder(
                            tuple("L3VPNSite v.edge01", SyncStatus.APPLIED, Health.UP),
                            tuple("L3VPNSite v.edge03", SyncStatus.APPLIED, Health.DOWN));

            devices.getDevice("edge01").setPortFailed("GigabitEthernet0/0/0/5", true);
            fleet.reconciler.reconcileAll().assertSucceeded();
            assertThat(Stream.of("v", "t1")
                            .map(name -> StatusOverview.requireByName(fleet.readFleet(), name)
                                    .getSingleEntry(name)
                                    .healthSummary()
                                    .health()))
                    .containsExactly(Health.DOWN, Health.UP);
        }
    }
}
