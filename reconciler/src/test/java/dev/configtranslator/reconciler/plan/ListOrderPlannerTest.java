package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parseValues;
import static dev.configtranslator.reconciler.plan.PlannerFixture.assertOnlyStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.error.ReasonCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListOrderPlannerTest {
    private final PlannerFixture device = new PlannerFixture();

    /** Returns one entry of an ordered-by-user list for each character of {@code names}. */
    private static String[] formatRules(String names) {
        return names.chars().mapToObj("rule[name=%c]/note: x"::formatted).toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource({"abc, abcd, ''", "abc, ac, b", "abc, bca, a", "abc, bac, ac", "ac, abc, c", "abc, cba, ab"})
    void deletesAndRewritesMisorderedEntriesInOneEdit(
            String appliedOrder, String desiredOrder, String expectedDeletes) {
        device.reconcileConfigs(createConfig("a", formatRules(appliedOrder)));

        Plan plan = device.reconcileConfigs(createConfig("a", formatRules(desiredOrder)));

        assertThat(device.getRunningValues()).containsExactlyEntriesOf(parseValues(formatRules(desiredOrder)));
        assertThat(plan.edit().deletes())
                .extracting(entry -> entry.getKeys().getFirst().text())
                .containsExactlyInAnyOrderElementsOf(
                        expectedDeletes.chars().mapToObj(Character::toString).toList());
    }

    @Test
    void reportsConflictInsteadOfMovingEntryWithUnmanagedLeaf() {
        device.reconcileConfigs(createConfig("a", "rule[name=a]", "rule[name=b]"));
        device.writeOutOfBand("rule[name=a]/note: manual");

        Plan plan = device.computePlan(createConfig("a", "rule[name=b]", "rule[name=a]"));

        assertOnlyStatus(plan, "a", SyncStatus.CONFLICT, ReasonCode.OUT_OF_ORDER);
        assertThat(plan.edit().isEmpty()).isTrue();
    }
}
