package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildConfigYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class PlanIT {
    private static final String TEMPLATE_FILE = "translators/l2tunnel/router.peb";

    private EndToEndFixture fixture;

    private CommandResult runPlan(String... flags) {
        return fixture.cli.run(Stream.concat(Stream.of("plan", fixture.git.workTree.toString()), Stream.of(flags))
                .toArray(String[]::new));
    }

    @Test
    void printsSummaryFirstAndGroupsIdenticalDiffs() {
        fixture.git.addTunnels(40);
        fixture.pushAndDeploy();
        assertThat(runPlan().stdout()).isEqualTo("Plan: no changes\n");

        fixture.git.replaceInFile(TEMPLATE_FILE, "pop1", "pop2");
        fixture.git.writeFile(
                "services/new.yaml",
                buildTunnelYaml("new", 300, 0, "edge01", "edge03").replace("pseudowire: \"0\"", ""));
        String output = runPlan().stdout();
        assertThat(output)
                .startsWith("Plan: 42 services on 3 routers (1 added, 41 changed)\n")
                .contains(
                        "@@ 41 services on 2 routers (edge01, edge02)",
                        "+ L2Tunnel new: pseudowire 1000000 from the pool pseudowire")
                .containsOnlyOnce("rewrite-type pop1");
    }

    @Test
    void reportsErrorsConflictsAndBlockedMassDelete() {
        fixture.git.addTunnels(9);
        fixture.pushAndDeploy();
        fixture.git.writeFile("services/twin.yaml", buildTunnelYaml("twin", 1, 500, "edge01", "edge02"));
        for (String name : List.of("x", "y")) {
            fixture.git.writeFile(
                    "services/" + name + ".yaml",
                    buildConfigYaml(
                            name,
                            "[{path: \"/interface-configurations/interface-configuration[active=act][interface-name=Loopback7]/description\", value: "
                                    + name + name + "}]"));
        }
        CommandResult result = runPlan();
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stdout())
                .contains(
                        "the run would fail",
                        "error: services/twin.yaml:",
                        "held by L2Tunnel t1",
                        "error: edge01: y: Conflict",
                        "both at priority 10");

        fixture.git.deletePath("services");
        assertThat(runPlan().stdout())
                .contains("the mass-delete guard blocks removals", "Allow-Mass-Delete: 10")
                .doesNotContain("@@");
        fixture.git.commitAndPush("Close down\n\nAllow-Mass-Delete: 10");
        assertThat(fixture.cli.runSuccessfully("plan", "--ref", "main").stdout())
                .startsWith("Plan: 10 services on 2 routers (10 removed)");
    }

    @Test
    void livePlanShowsUnmanagedValues() {
        fixture.pushAndDeploy();
        fixture.devices.setDescriptionOutOfBand("edge01", "Loopback7", "theirs");
        fixture.git.writeFile(
                "services/x.yaml",
                buildConfigYaml(
                        "x",
                        "[{path: \"/interface-configurations/interface-configuration[active=act][interface-name=Loopback7]/description\", value: ours}]"));
        assertThat(runPlan().exitCode()).isZero();
        assertThat(runPlan("--live").stdout())
                .contains("Conflict", "unmanaged value \"theirs\" differs from desired value");
        assertThat(runPlan("--live", "--overwrite").stdout())
                .contains("-   description theirs  (unmanaged)", "+   description ours");
    }

    @Test
    void resolvesRefInRemoteOrLocalRepository() throws Exception {
        fixture.pushAndDeploy();
        fixture.git.client.checkout().setCreateBranch(true).setName("order").call();
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        String commit = fixture.git.commitAndPush();
        fixture.git.client.checkout().setName("main").call();
        for (String ref : List.of("order", "refs/heads/order", commit)) {
            assertThat(fixture.cli.runSuccessfully("plan", "--ref", ref).stdout())
                    .contains("+   description desc2")
                    .doesNotContain("note:");
        }
        assertThat(runPlan("--ref", commit.substring(0, 8)).stdout()).contains("+   description desc2");
        assertFails(fixture.cli.run("plan", "--ref", "nope"), 2, "no branch, tag or ref \"nope\"");

        fixture.git.addTunnels(1);
        fixture.pushAndDeploy();
        assertThat(fixture.cli.runSuccessfully("plan", "--ref", "order").stdout())
                .contains("- L2Tunnel t1", "lack commits that are deployed");
    }

    @Test
    void markdownFitsCommentLimitAndKeepsUserTextInCodeFences() {
        fixture.git.addTunnels(110);
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "\"``` @everyone <img src=x>\"");
        String comment = runPlan("--output", "markdown", "--verbose").stdout();
        assertThat(comment)
                .startsWith("### Plan: 111 services on 2 routers (111 added, 3 Nodes)")
                .contains("@everyone", "run plan for the full output")
                .hasSizeLessThan(65_536);
        assertThat(comment.replaceAll("(?ms)^```\\w+$.*?^ {0,3}```.*?$", "")
                        .lines()
                        .filter(line -> !line.isEmpty()))
                .allMatch(line -> line.matches("### .*|\\*\\*\\w+\\*\\*"));
    }
}
