package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_TEMPLATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RingFleet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Covers renames, swaps and moves during a rollout. */
class RolloutRenameTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    @ParameterizedTest
    @ValueSource(strings = {"/exclusive:", "/remark:"})
    void pinnedServiceStaysPinnedAfterRename(String annotation) {
        fleet.replaceInFile(TUNNEL_TEMPLATE, "/exclusive:", annotation);
        RingFleet ring = RingFleet.deployRing(fleet, 12, "");
        ring.breakPseudowires();
        fleet.translateAndReconcile();
        fleet.faults.receivedEdits.clear();

        fleet.replaceInFile("services/t7.yaml", "name: t7", "name: u7");
        fleet.translateAndReconcile();
        fleet.replaceInFile("services/t7.yaml", "name: u7", "name: v7");
        fleet.translateAndReconcile();
        fleet.replaceInFile("services/t7.yaml", "desc1", "desc2");
        fleet.translateAndReconcile();
        assertThat(fleet.faults.receivedEdits).isEmpty();

        ring.restorePseudowires();
        fleet.translateAndReconcile().assertSucceeded();
        assertThat(ring.countMatches("desc2")).isEqualTo(2);
        ring.assertAllUp();
    }

    @Test
    void groupsServicesThatSwapVlansIntoOneWave() {
        fleet.addTunnels(3);
        fleet.setRolloutPolicy("above: {services: 0}, waves: [1]");
        fleet.deploySuccessfully();
        fleet.replaceInFile("services/t1.yaml", "vlan: \"1\"", "vlan: 2");
        fleet.replaceInFile("services/t2.yaml", "vlan: \"2\"", "vlan: 1");
        fleet.replaceInFile("services/t3.yaml", "desc1", "desc2");
        fleet.faults.receivedEdits.clear();

        fleet.translateAndReconcile().assertAllApplied();

        assertThat(fleet.faults.receivedEdits).hasSize(4);
        assertThat(fleet.readServiceHealth()).containsOnlyKeys("a", "t1", "t2", "t3");
    }

    @Test
    void completesRolloutThatMovesServicesOffUnreachableDevice() {
        fleet.configureLoopbacks();
        fleet.addTunnels(4);
        fleet.setRolloutPolicy("above: {services: 0}, waves: [2]");
        fleet.deploySuccessfully();
        fleet.faults.unreachableDevices.add("edge02");

        fleet.replaceInTunnels(4, "edge02", "edge03");
        fleet.translateAndReconcile();

        assertThat(fleet.devices.readRunningConfig("edge03")).contains("2.1\"", "2.2\"", "2.3\"", "2.4\"");
        assertThat(fleet.readRollouts()).isEmpty();
    }

    @Test
    void renamingDeviceWithManyServicesSendsNoTransaction() {
        fleet.addTunnels(60);
        fleet.deploySuccessfully();
        fleet.faults.receivedEdits.clear();

        fleet.writeFile(
                "nodes/edge02.yaml",
                fleet.readFile("nodes/edge02.yaml").replace("edge02", "pe2") + "  hostName: edge02\n");
        fleet.replaceInTunnels(60, "edge02", "pe2");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "pe2");
        fleet.setRolloutPolicy("waves: [5], soak: 1h");
        fleet.deploySuccessfully();
        assertThat(fleet.faults.receivedEdits).isEmpty();

        // When the rename is combined with a configuration change, the Configs of later waves stay on the device under
        // their previous names.
        fleet.replaceInFile("nodes/edge02.yaml", "pe2", "pe3");
        fleet.replaceInTunnels(60, "pe2", "pe3");
        fleet.replaceInFile(TUNNEL_FILE, "pe2", "pe3");
        fleet.replaceInFile(TUNNEL_TEMPLATE, "pop1", "pop2");
        fleet.deploySuccessfully();
        assertThat(Stream.of("pop1", "pop2")
                        .map(tag -> Pattern.compile(tag)
                                .matcher(fleet.devices.readRunningConfig("edge02"))
                                .results()
                                .count()))
                .containsExactly(56L, 5L);
    }
}
