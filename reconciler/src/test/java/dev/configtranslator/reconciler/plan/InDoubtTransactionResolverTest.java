package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.manifest.TransactionId;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InDoubtTransactionResolverTest {
    private static final TransactionId ID = new TransactionId("first");
    private static final String[] LEAVES = {
        "system/banner: x", "system/contact: x", "port[name=p]/note: x", "port[name=q]/note: x"
    };

    private final PlannerFixture device = new PlannerFixture();

    @ParameterizedTest
    @CsvSource({"0, false", "1, false", "2, true", "4, true"})
    void countsTransactionAsAppliedWithAtLeastHalfOfItsWrites(int presentLeafCount, boolean expectedApplied) {
        device.journalTransaction(ID, createConfig("a", LEAVES));
        device.writeOutOfBand(Arrays.copyOf(LEAVES, presentLeafCount));

        Plan plan = device.reconcileConfigs();

        Set<TransactionId> expectedIds = expectedApplied ? Set.of(ID) : Set.of();
        assertThat(plan.ownershipUpdate().appliedTransactionIds()).isEqualTo(expectedIds);
        assertThat(plan.ownershipUpdate().resolvedTransactionIds()).isEqualTo(expectedIds);
        device.assertRunningValues(Arrays.copyOf(LEAVES, expectedApplied ? 0 : presentLeafCount));
    }

    @Test
    void treatsValueThatDiffersFromAppliedTransactionAsUnmanaged() {
        device.journalTransaction(ID, createConfig("a", LEAVES));
        device.writeOutOfBand(LEAVES);
        device.writeOutOfBand("system/banner: manual");

        device.reconcileConfigs();

        device.assertRunningValues("system/banner: manual");
    }

    @Test
    void tracksTransactionsWithIdenticalWritesBecauseEitherMayBeInFlight() {
        device.journalTransaction(ID, createConfig("a", LEAVES));
        device.journalTransaction(new TransactionId("retry"), createConfig("a", LEAVES));
        device.writeOutOfBand(LEAVES);

        Plan plan = device.reconcileConfigs();

        assertThat(plan.ownershipUpdate().resolvedTransactionIds()).isEmpty();
        device.assertRunningValues();
    }
}
