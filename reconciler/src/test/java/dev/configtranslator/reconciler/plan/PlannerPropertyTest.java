package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parsePath;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parseValues;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the ownership guarantees on random histories of Configs. A failure prints its seed and its history. */
class PlannerPropertyTest {
    private static final int HISTORY_COUNT = 100;
    private static final int STEP_COUNT = 6;

    /** Each item lists mutually exclusive values. */
    private static final List<List<String>> ALTERNATIVES = List.of(
            List.of("system/banner: x", "system/banner: y"),
            List.of("port[name=p]", "port[name=p]/mtu: 1500", "port[name=p]/mtu: 9000"),
            List.of("port[name=p]/address: x", "port[name=p]/address: y", "port[name=p]/unnumbered: x"),
            List.of("port[name=q]/note: x", "port[name=q]/note: y"),
            List.of("pseudowire-class[name=x]/mode: x", "pseudowire-class[name=x]/mode: y"),
            List.of("rule[name=a]", "rule[name=a]/note: x"),
            List.of("rule[name=b]", "rule[name=b]/note: x"));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void plansEmptyEditAfterApplyingPlan(boolean overwrite) {
        forEachHistory(overwrite, history -> {
            for (int step = 0; step < STEP_COUNT; step++) {
                ConfigBuilder[] configs = history.reconcileRandomChange();

                assertThat(history.device.computePlan(configs).edit())
                        .as("%s", history)
                        .isEqualTo(new ConfigEdit(List.of(), Map.of()));
            }
        });
    }

    @Test
    void preservesUnmanagedValuesWithoutOverwrite() {
        forEachHistory(false, history -> {
            for (int step = 0; step < STEP_COUNT; step++) {
                history.reconcileRandomChange();

                assertThat(history.device.getRunningValues().entrySet())
                        .as("%s", history)
                        .containsAll(history.unmanagedValues.entrySet());
                history.addUnmanagedValue();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void restoresInitialConfigurationWhenAllConfigsAreRemoved(boolean overwrite) {
        forEachHistory(overwrite, history -> {
            for (int step = 0; step < STEP_COUNT; step++) {
                history.reconcileRandomChange();
            }

            history.device.reconcileConfigs();

            assertThat(history.device.getRunningValues()).as("%s", history).isEqualTo(history.unmanagedValues);
        });
    }

    private static void forEachHistory(boolean overwrite, Consumer<History> property) {
        IntStream.range(0, HISTORY_COUNT).forEach(seed -> property.accept(new History(seed, overwrite)));
    }

    private static final class History {
        private final SplittableRandom random;
        private final boolean overwrite;
        private final PlannerFixture device;
        private final Map<DataPath, LeafValue> unmanagedValues;
        private final Map<String, ConfigBuilder> configsByName = new TreeMap<>();
        private final List<String> events = new ArrayList<>();

        History(int seed, boolean overwrite) {
            this.overwrite = overwrite;
            random = new SplittableRandom(seed);
            String[] initialValues = generateValues(0.2);
            device = new PlannerFixture(initialValues);
            unmanagedValues = new HashMap<>(parseValues(initialValues));
            events.add("seed " + seed + ", initial values " + List.of(initialValues));
        }

        /** Adds, edits or removes one or two Configs, reconciles, and returns the desired Configs. */
        ConfigBuilder[] reconcileRandomChange() {
            random.ints(2, 0, 3)
                    .mapToObj(index -> "config" + index)
                    .forEach(name -> configsByName.compute(
                            name, (_, _) -> random.nextInt(4) == 0 ? null : generateConfig(name)));
            ConfigBuilder[] configs = configsByName.values().toArray(ConfigBuilder[]::new);
            events.add("reconcile " + List.of(configs));
            device.reconcileConfigs(configs);
            return configs;
        }

        /** Writes a leaf that is absent from the device, possibly into an owned entry. */
        void addUnmanagedValue() {
            String value = selectItem(List.of(
                            "port[name=p]/note", "port[name=q]/note", "port[name=q]/class", "rule[name=a]/note"))
                    + ": x";
            DataPath path = parsePath(value);
            if (!device.getRunningValues().containsKey(path)) {
                events.add("write out of band " + value);
                device.writeOutOfBand(value);
                unmanagedValues.put(path, parseValues(value).get(path));
            }
        }

        private ConfigBuilder generateConfig(String name) {
            ConfigBuilder config = createConfig(name, generateValues(0.35)).withPriority(selectItem(List.of(10, 20)));
            if (random.nextInt(4) == 0) {
                config.withExclusivePorts();
            }
            return overwrite ? config.withOverwrite() : config;
        }

        private String[] generateValues(double probability) {
            var values = new ArrayList<>(ALTERNATIVES.stream()
                    .filter(_ -> random.nextDouble() < probability)
                    .map(this::selectItem)
                    .toList());
            Collections.shuffle(values, random);
            return values.toArray(String[]::new);
        }

        private <T> T selectItem(List<T> items) {
            return items.get(random.nextInt(items.size()));
        }

        @Override
        public String toString() {
            return String.join("\n", events);
        }
    }
}
