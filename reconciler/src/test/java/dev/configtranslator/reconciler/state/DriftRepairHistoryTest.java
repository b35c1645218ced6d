package dev.configtranslator.reconciler.state;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parsePath;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parseValues;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.toKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.plan.BoundConfig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriftRepairHistoryTest {
    private static final Instant REPAIR_TIME = Instant.parse("2030-01-01T12:00:00Z");
    private static final Duration WINDOW = Duration.ofMinutes(30);
    private static final DataPath BANNER = parsePath("system/banner: x");
    private static final DataPath CONTACT = parsePath("system/contact: x");
    private static final List<BoundConfig> CONFIGS = List.of(
            createConfig("a", "system/banner: x").build(),
            createConfig("b", "system/contact: x").build());

    private final DriftRepairHistory history = DriftRepairHistory.NONE.withRepairs(Set.of(BANNER), REPAIR_TIME, WINDOW);

    @ParameterizedTest
    @CsvSource({"PT1S, true", "PT29M59S, true", "PT30M1S, false"})
    void findsOnlyLeafThatDriftsAgainWithinWindow(Duration elapsedTime, boolean expectedRecurring) {
        assertThat(history.findRecurringDrift(Set.of(BANNER, CONTACT), REPAIR_TIME.plus(elapsedTime), WINDOW))
                .isEqualTo(expectedRecurring ? Set.of(BANNER) : Set.of());
    }

    @Test
    void countsRepairOfEntryAsRepairOfItsLeaves() {
        DataPath leaf = parsePath("port[name=p]/note: x");

        DriftRepairHistory updatedHistory =
                history.withRepairs(parseValues("port[name=p]/note: x").keySet(), REPAIR_TIME, WINDOW);

        assertThat(updatedHistory.findRecurringDrift(Set.of(leaf), REPAIR_TIME, WINDOW))
                .containsExactly(leaf);
    }

    @Test
    void dropsExpiredRepairsWhenRecordingAnother() {
        Instant now = REPAIR_TIME.plus(WINDOW).plusSeconds(1);

        assertThat(history.withRepairs(Set.of(CONTACT), now, WINDOW).repairTimes())
                .isEqualTo(Map.of(CONTACT.toString(), now));
    }

    @Test
    void resumesRepairOfSelectedServiceOnly() {
        DriftRepairHistory suspendedHistory =
                history.withSuspendedPaths(Set.of(BANNER, CONTACT)).withCoveringServices(CONFIGS);
        assertThat(suspendedHistory.findSuspendedConfigs(CONFIGS)).containsOnlyKeys(toKey("a"), toKey("b"));

        DriftRepairHistory resumedHistory = suspendedHistory.withResumedServices(ResourceId.ofConfig("a")::equals);

        assertThat(resumedHistory.findSuspendedConfigs(CONFIGS)).isEqualTo(Map.of(toKey("b"), CONTACT.toString()));
        assertThat(resumedHistory.findRecurringDrift(Set.of(BANNER), REPAIR_TIME, WINDOW))
                .isEmpty();
    }
}
