package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.configtranslator.fixtures.TestPaths;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class HistoryIT {

    private EndToEndFixture fixture;

    private String runHistoryWithEmptyCache(String... arguments) {
        // An empty cache starts with only the branch tips, so the command must fetch the older commits.
        fixture.cli.environment.put(
                "CACHE_DIR",
                fixture.directory.resolve(UUID.randomUUID().toString()).toString());
        String output = fixture.cli
                .runSuccessfully(ObjectArrays.concat("history", arguments))
                .stdout();
        fixture.cli.environment.put("CACHE_DIR", TestPaths.CACHE_DIRECTORY.toString());
        return output;
    }

    @Test
    void listsAuthorsAndTransactionsWithValuesAfterServiceDeletion() {
        fixture.pushAndDeploy();
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fixture.git.commitAndPushAs("Day shift", "Rename the site");
        fixture.git.addTunnels(1);
        fixture.git.commitAndPushAs("Night shift", "Another order");
        fixture.cli.runSuccessfully("immediate", "--reconcile");
        fixture.devices.setDescriptionOutOfBand("edge02", "GigabitEthernet0/0/0/2.200", "testing");
        fixture.cli.runSuccessfully("reconcile");
        fixture.git.deletePath(TUNNEL_FILE);
        fixture.git.commitAndPushAs("Billing", "Cease");
        fixture.cli.runSuccessfully("immediate", "--reconcile");

        assertThat(runHistoryWithEmptyCache("a"))
                .containsSubsequence(
                        "L2Tunnel a removed",
                        "description: \"desc2\" -> absent",
                        "Billing <",
                        "Cease",
                        "Transaction on edge02: applied",
                        "L2Tunnel a repaired",
                        "description: \"testing\" -> \"desc2\"",
                        "description: \"desc1\" -> \"desc2\"",
                        "Day shift <",
                        "Rename the site",
                        "description: absent -> \"desc1\"",
                        "Operator <",
                        "L2Tunnel a added")
                .doesNotContain("Night shift", "L2Tunnel t1", "not recorded");
        assertThat(runHistoryWithEmptyCache("edge01"))
                .contains("Night shift", "Day shift", "L2Tunnel t1 added", "Node edge01 added")
                .doesNotContain("edge02", "repaired");
        assertThat(fixture.cli
                        .runSuccessfully("history", "t1", "--limit", "2", "--output", "json")
                        .parseJson()
                        .getMappings("events"))
                .extracting(event -> event.getText("type") + " " + event.getText("outcome"))
                .containsExactly("set applied", "set applied");
        assertFails(fixture.cli.run("history", "b"), 2, "no service or device");
    }
}
