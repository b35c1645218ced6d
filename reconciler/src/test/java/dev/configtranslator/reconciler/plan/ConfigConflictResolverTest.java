package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parsePath;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.toKey;
import static dev.configtranslator.reconciler.plan.PlannerFixture.assertOnlyStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigConflictResolverTest {
    private final PlannerFixture device = new PlannerFixture();

    @Test
    void keepsPreviousVersionOnUnmanagedConflictAndAppliesOtherConfigs() {
        device.writeOutOfBand("system/banner: manual");
        device.reconcileConfigs(createConfig("a", "port[name=p]/note: x"));

        Plan plan = device.reconcileConfigs(
                createConfig("a", "port[name=p]/note: y", "system/banner: y"), createConfig("b", "system/contact: y"));

        assertOnlyStatus(plan, "a", SyncStatus.CONFLICT, ReasonCode.UNMANAGED_CONFLICT);
        device.assertRunningValues("system/banner: manual", "port[name=p]/note: x", "system/contact: y");
    }

    @Test
    void requiresOverwriteForExclusiveEntryThatIsUnmanaged() {
        device.writeOutOfBand("port[name=p]");
        ConfigBuilder config = createConfig("a", "port[name=p]/note: x").withExclusivePorts();

        assertOnlyStatus(device.computePlan(config), "a", SyncStatus.CONFLICT, ReasonCode.UNMANAGED_CONFLICT);
        assertThat(device.computePlan(Set.of(), true, config).edit().writes())
                .containsOnlyKeys(parsePath("port[name=p]/note: x"));
    }

    @Test
    void restoresOverwrittenValueOnRemoval() {
        device.writeOutOfBand("system/banner: manual");

        Plan plan =
                device.reconcileConfigs(createConfig("a", "system/banner: x").withOverwrite());
        device.assertRunningValues("system/banner: x");
        assertThat(plan.overwrittenPaths()).containsExactly(parsePath("system/banner: x"));

        device.reconcileConfigs(createConfig("a", "system/banner: y").withOverwrite());
        device.reconcileConfigs();
        device.assertRunningValues("system/banner: manual");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            port[name=p]/address: manual | port[name=p]/unnumbered: x
            system/password: manual      | system/password: {config-translator.dev/secret: login}
            """)
    void neverOverwritesUnmanagedCaseOrSecret(String unmanagedValue, String desiredValue) {
        device.writeOutOfBand(unmanagedValue);

        Plan plan = device.reconcileConfigs(createConfig("a", desiredValue).withOverwrite());

        assertOnlyStatus(plan, "a", SyncStatus.CONFLICT, ReasonCode.UNMANAGED_CONFLICT);
        device.assertRunningValues(unmanagedValue);
    }

    @Test
    void neverDisplacesCaseOfOverwrittenValue() {
        device.writeOutOfBand("port[name=p]/address: x");
        device.reconcileConfigs(createConfig("a", "port[name=p]/address: y").withOverwrite());

        Plan plan = device.reconcileConfigs(
                createConfig("a", "port[name=p]/unnumbered: z").withOverwrite());

        assertOnlyStatus(plan, "a", SyncStatus.CONFLICT, ReasonCode.UNMANAGED_CONFLICT);
        device.assertRunningValues("port[name=p]/address: y");
    }

    /** The new Config has the lower key, so that key order cannot explain the result. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            system/banner: x        | system/banner: y
            port[name=p]/address: x | port[name=p]/unnumbered: y
            """)
    void prefersAppliedConfigAtEqualPriority(String appliedValue, String conflictingValue) {
        device.reconcileConfigs(createConfig("b", appliedValue));

        Plan plan = device.reconcileConfigs(
                createConfig("a", conflictingValue), createConfig("b", appliedValue, "system/contact: x"));

        assertOnlyStatus(plan, "a", SyncStatus.CONFLICT, ReasonCode.CONFIG_CONFLICT);
        device.assertRunningValues(appliedValue, "system/contact: x");
    }

    @Test
    void keepsExclusiveEntryWithAppliedConfigRegardlessOfPriority() {
        ConfigBuilder appliedConfig = createConfig("b", "port[name=p]/note: x").withExclusivePorts();
        device.reconcileConfigs(appliedConfig);

        Plan plan = device.reconcileConfigs(
                appliedConfig,
                createConfig("a", "port[name=p]/mtu: 9000").withExclusivePorts().withPriority(10));

        assertOnlyStatus(plan, "a", SyncStatus.CONFLICT, ReasonCode.CONFIG_CONFLICT);
        device.assertRunningValues("port[name=p]/note: x");
    }

    @Test
    void keepsRemovedConfigWhileItsSuccessorHasConflict() {
        device.writeOutOfBand("system/banner: manual");
        device.reconcileConfigs(createConfig("old", "port[name=p]/note: x").withExclusivePorts());

        Plan plan = device.computePlan(
                createConfig("new", "port[name=p]/note: y", "system/banner: y").withExclusivePorts());

        assertThat(plan.edit().isEmpty()).isTrue();
        assertThat(plan.effectiveConfigs()).containsOnlyKeys(toKey("old"));
        assertThat(plan.configStatuses().get(toKey("old")).reason())
                .isEqualTo(Reason.of(ReasonCode.AWAITING_SUCCESSOR, toKey("new")));
    }
}
