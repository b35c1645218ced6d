package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.Polling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The arguments, exit codes and output of the commands during a rollout. */
@ExtendWith(EndToEndExtension.class)
class RolloutIT {
    private EndToEndFixture fixture;

    @Test
    void reportsHaltedRolloutUntilItIsResumed() {
        var ring = new RingTopology(fixture, 4, "above: {services: 1}, waves: [1]");
        assertFails(fixture.cli.run("rollout", "resume"), 2, "no rollout is halted");
        ring.breakPseudowires();
        assertThat(fixture.cli
                        .runSuccessfully("plan", fixture.git.workTree.toString())
                        .stdout())
                .contains("in waves, as a rollout of 4 services");

        assertFails(
                ring.pushAndReconcile(),
                1,
                "error: rollout ",
                "is halted in wave 1: t0 is no longer up",
                "l2vpn-xc-state-down");
        assertThat(fixture.cli.runSuccessfully("status", "t2").stdout()).contains("Pending, Up", "is halted in wave 1");
        assertFails(fixture.cli.run("status", "t2", "--wait", "--timeout", "5s"), 1, "is halted");
        assertThat(fixture.cli.runSuccessfully("rollout").stdout())
                .contains("is halted in wave 1", "Current wave: L2Tunnel t0", "pins 4 of 4");

        fixture.cli.runSuccessfully("rollout", "resume");
        assertFails(fixture.cli.run("reconcile"), 1, "is halted in wave 2");
        // The second run checks the end of t0 whose Config did not change.
        assertFails(fixture.cli.run("reconcile"), 1, "is halted in wave 2");
        assertThat(fixture.cli.runSuccessfully("status").stdout()).contains("3 Up, 1 Down", "is halted in wave 2");

        fixture.cli.runSuccessfully("rollout", "resume", "--all");
        assertThat(fixture.cli.runSuccessfully("reconcile").stderr()).isEmpty();
        assertThat(fixture.cli.runSuccessfully("status").stdout())
                .contains("4 services, 4 Applied")
                .doesNotContain("rollout");
        assertThat(fixture.cli.runSuccessfully("rollout").stdout()).isEqualTo("No rollout is in progress\n");
    }

    @Test
    void oneShotRunSucceedsDuringSoakAndWatchingZoneReconcilersCompleteRollout() {
        var ring = new RingTopology(fixture, 4, "above: {services: 1}, waves: [1], soak: 1h");
        fixture.git.replaceInFile(
                RingTopology.TEMPLATE_FILE,
                "pseudowire-id: {{ spec.pseudowire }}",
                "pseudowire-id: {{ spec.pseudowire + 5000 }}");

        CommandResult result = ring.pushAndReconcile();
        assertThat(result.exitCode() + result.stderr())
                .startsWith("0note: deferred: rollout ")
                .contains("is soaking wave 1 until");
        assertThat(result.stdout()).contains("4 Pending");
        assertThat(fixture.cli.runSuccessfully("rollout").stdout()).contains("is soaking", "0 of 4");

        ring.setPolicy("above: {services: 1}, waves: [1]");
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        try (var zone0Reconciler =
                        new CliProcess(fixture, "reconcile", "--watch", "--zone", "z0", "--interval", "200ms");
                var zone1Reconciler =
                        new CliProcess(fixture, "reconcile", "--watch", "--zone", "z1", "--interval", "200ms")) {
            Polling.waitUntil(
                    () -> zone0Reconciler.readLog() + zone1Reconciler.readLog(),
                    () -> ring.countMatches("\"pseudowire-id\":5\\d\\d\\d") == 8
                            && fixture.cli.runSuccessfully("rollout").stdout().startsWith("No rollout"));
        }
        ring.assertAllUp();
    }
}
