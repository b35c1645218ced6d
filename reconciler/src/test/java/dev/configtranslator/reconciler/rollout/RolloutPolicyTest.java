package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.reconciler.fixture.RingFleet.DRAIN_TEMPLATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.FakeDeviceFaults;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.RolloutPolicy;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RingFleet;
import dev.configtranslator.reconciler.fixture.RunOutcome;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Covers maintenance windows, soaks, drains and device groups. */
class RolloutPolicyTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    @Test
    void oneShotRunStopsAtClosedMaintenanceWindowAndAtSoak() {
        RingFleet ring = RingFleet.deployRing(fleet, 12, "window: {from: \"14:00\", to: \"15:00\"}");
        ring.changeTagRewrite();

        RunOutcome closedWindowOutcome = fleet.translateAndReconcile().assertSucceeded();
        assertThat(closedWindowOutcome.reports())
                .hasSize(12)
                .allMatch(report -> report.syncStatus() == SyncStatus.PENDING);
        assertThat(closedWindowOutcome.getPinReasons())
                .singleElement()
                .asString()
                .contains("in the maintenance window");
        assertThat(fleet.faults.receivedEdits).isEmpty();

        ring.setPolicy("waves: [2, 50%], soak: 1h");
        assertThat(fleet.translateAndReconcile().getPinReasons())
                .singleElement()
                .asString()
                .contains("is soaking wave 1 until 2027-01-01T13:00");
        assertThat(ring.countMatches("pop2")).isEqualTo(4);

        // A service that goes down during the soak also halts the rollout.
        ring.failPort("r1");
        fleet.assertHaltedInWave(fleet.reconciler.reconcileAll(), 1);
        assertThat(ring.countMatches("pop2")).isZero();
    }

    @Test
    void startsWavesOnlyInMaintenanceWindowAndAfterSoak() {
        RingFleet ring = RingFleet.deployRing(
                fleet, 4, "above: {services: 1}, waves: [1], soak: 40m, window: {from: \"14:00\", to: \"15:00\"}");
        ring.changeTagRewrite();
        fleet.translateSuccessfully();

        // The runs are at 13:59, 14:00, 14:39, 14:41 and 15:30.
        List<Long> changedEndCounts = Stream.of(119, 1, 39, 2, 49)
                .map(minutes -> {
                    fleet.clock.advanceTime(Duration.ofMinutes(minutes));
                    fleet.reconciler.reconcileAll().assertSucceeded();
                    return ring.countMatches("pop2");
                })
                .toList();

        assertThat(changedEndCounts).containsExactly(0L, 2L, 2L, 4L, 4L);
    }

    @Test
    void drainsDeviceDuringChangeAndNeverTogetherWithGroupPeer() {
        fleet.writeFile("translators/drain.peb", DRAIN_TEMPLATE);
        RingFleet ring =
                RingFleet.deployRing(fleet, 12, "drain: drain.peb, waves: [100%], groups: [[r0, r1], [r4, r8]]");
        var violations = new CopyOnWriteArrayList<FakeDeviceFaults.ReceivedEdit>();
        Map<String, String> peerByDevice = Map.of("r0", "r1", "r1", "r0", "r4", "r8", "r8", "r4");
        fleet.faults.beforeCommit = received -> {
            String device = received.device();
            if ((received.containsText("pop2")
                            && !fleet.devices.readRunningConfig(device).contains("drained " + device))
                    || (peerByDevice.containsKey(device)
                            && fleet.devices
                                    .readRunningConfig(peerByDevice.get(device))
                                    .contains("drained"))) {
                violations.add(received);
            }
        };

        ring.changeTagRewrite();
        fleet.translateAndReconcile().assertAllApplied();

        assertThat(violations).isEmpty();
        assertThat(Stream.of("pop2", "drained").map(ring::countMatches)).containsExactly(24L, 0L);
        DeviceConfigsCommit tip = fleet.readFleet().tip();
        assertThat(tip.listFiles("configurations"))
                .isNotEmpty()
                .noneMatch(file -> tip.readText(file).contains("drained"));

        ring.breakPseudowires();
        fleet.assertHalted(fleet.translateAndReconcile());
        assertThat(ring.countMatches("drained")).isZero();
        ring.assertAllUp();
    }

    @ParameterizedTest
    @ValueSource(strings = {"drained", "pop2"})
    void nextReconcilerCompletesRolloutAfterKill(String killTriggerText) {
        fleet.writeFile("translators/drain.peb", DRAIN_TEMPLATE);
        RingFleet ring = RingFleet.deployRing(fleet, 12, "drain: drain.peb");
        ring.changeTagRewrite();
        fleet.translateSuccessfully();
        fleet.reconcileUntilKilled(killTriggerText);
        assertThat(ring.countMatches("drained")).isPositive();

        fleet.reconciler.reconcileAll().assertSucceeded();

        assertThat(Stream.of("pop2", "drained").map(ring::countMatches)).containsExactly(24L, 0L);
    }

    @Test
    void drainPolicyDoesNotBlockNodeDeletion() {
        fleet.writeFile("translators/drain.peb", DRAIN_TEMPLATE);
        fleet.setRolloutPolicy("drain: drain.peb");
        fleet.deploySuccessfully();

        fleet.deletePath("nodes/edge03.yaml");
        fleet.deploySuccessfully();

        assertThat(fleet.readFleet().tip().listFiles(RolloutPolicy.getDrainDirectory("configurations")))
                .map(file -> FileTree.getFileName(file.path()))
                .containsExactly("edge01.yaml", "edge02.yaml");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            default | groups: [[edge01, edge09]]                 | unknown Node "edge09"
            default | groups: [edge01, edge02]                   | must be a list
            default | waves: [0]                                 | a wave is a number
            default | soak: soon                                 | a duration
            default | window: {from: 22, to: "04:00"}            | a time of day
            default | window: {from: 1:00, to: 2:00, days: [Su]} | Mon or Monday
            default | drain: nope.peb                            | does not exist
            default | tolerated: 1                               | has no field
            mine    | soak: 1m                                   | set metadata.name to default
            """)
    void rejectsInvalidPolicy(String name, String spec, String expectedMessage) {
        fleet.writeFile("services/policy.yaml", buildResourceYaml("RolloutPolicy", name, spec));

        assertThat(fleet.translateAndListErrors())
                .singleElement()
                .asString()
                .startsWith("services/policy.yaml:")
                .contains(expectedMessage);
    }
}
