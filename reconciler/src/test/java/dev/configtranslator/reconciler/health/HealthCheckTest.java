package dev.configtranslator.reconciler.health;

import static dev.configtranslator.reconciler.fixture.FleetFixture.PORT_NAME;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_TEMPLATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.state.Health;
import java.util.HashSet;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealthCheckTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    private Health reconcileAndReadHealth() {
        fleet.reconciler.reconcileAll().assertSucceeded();
        return fleet.readServiceHealth().get("a");
    }

    private Optional<String> readStatusId() {
        return fleet.readFleet().statusSnapshot().findId();
    }

    private void assertAllResults(Health expectedHealth, String expectedMessage) {
        assertThat(fleet.readHealthResults().get("a"))
                .hasSize(2)
                .allMatch(result ->
                        result.health() == expectedHealth && result.message().contains(expectedMessage));
    }

    @Test
    void tunnelIsUpOnlyWhenLoopbacksAndPseudowireIdsMatch() {
        fleet.translateSuccessfully();
        assertThat(reconcileAndReadHealth()).isEqualTo(Health.DOWN);

        fleet.configureLoopbacks();
        assertThat(reconcileAndReadHealth()).isEqualTo(Health.UP);
        Optional<String> statusId = readStatusId();
        assertThat(reconcileAndReadHealth()).isEqualTo(Health.UP);
        assertThat(readStatusId()).isEqualTo(statusId);

        fleet.replaceInFile("nodes/edge02.yaml", "10.10.10.11", "10.10.10.99");
        fleet.translateSuccessfully();
        fleet.reconciler.reconcileAll().assertAllApplied();
        assertAllResults(Health.DOWN, "xconnect-name=120]/state is \"l2vpn-xc-state-down\"");

        fleet.replaceInFile("nodes/edge02.yaml", "10.10.10.99", "10.10.10.11");
        fleet.replaceInFile(
                TUNNEL_TEMPLATE,
                "pseudowire-id: {{ spec.pseudowire }}",
                "pseudowire-id: {{ device == \"edge01\" ? 1 : 2 }}");
        fleet.translateSuccessfully();
        assertThat(reconcileAndReadHealth()).isEqualTo(Health.DOWN);
    }

    @Test
    void stopsCommittingHealthOfFlappingService() {
        fleet.configureLoopbacks();
        fleet.deploySuccessfully();
        var statusIds = new HashSet<Optional<String>>();

        for (int flap = 0; flap < 12; flap++) {
            fleet.devices.getDevice("edge01").setPortFailed(PORT_NAME, flap % 2 == 0);
            fleet.reconciler.reconcileAll().assertSucceeded();
            statusIds.add(readStatusId());
        }

        assertThat(statusIds).hasSize(4);
        assertAllResults(Health.DEGRADED, "flapping: /Cisco-IOS-XR-l2vpn-oper");
    }

    @Test
    void reportsUnknownWithFormat1MessageForMissingStatePath() {
        fleet.replaceInFile(TUNNEL_TEMPLATE, "l2vpnv2/active", "l2vpnv2/activ");

        fleet.translateAndReconcile().assertAllApplied();

        assertAllResults(Health.UNKNOWN, "the router has no such state in any entry: /Cisco-IOS-XR-l2vpn-oper:");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            l2vpn-oper:l2vpnv2 | l2vpn-cfg:l2vpn | reads state, but this is configuration
            ]/state            | ]/auth-password | must not read a secret
            """)
    void rejectsCheckOfConfigOrSecretPath(String target, String replacement, String expectedMessage) {
        fleet.replaceInFile(TUNNEL_TEMPLATE, target, replacement);

        assertThat(fleet.translateAndListErrors())
                .anySatisfy(error -> assertThat(error).contains(expectedMessage, "router.peb:"));
    }
}
