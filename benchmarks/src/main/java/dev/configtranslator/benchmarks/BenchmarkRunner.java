package dev.configtranslator.benchmarks;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Runs the suites named in the arguments, or all suites, and prints their tables as Markdown. */
public final class BenchmarkRunner {
    private interface Suite {
        void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException;
    }

    private record SuiteDefinition(String name, Suite suite, List<Integer> sizes) {}

    private static final List<SuiteDefinition> SUITES = List.of(
            new SuiteDefinition("change", ChangeSuite::run, List.of(1_000, 10_000, 100_000)),
            new SuiteDefinition("thesis", ThesisSuite::run, List.of(10_000)),
            new SuiteDefinition("million", ScaleSuite::runNested, List.of(10_000, 100_000, 1_000_000)),
            new SuiteDefinition("flat", ScaleSuite::runFlat, List.of(10_000, 100_000, 1_000_000)),
            new SuiteDefinition("argo", ArgoSuite::run, List.of(10_000, 100_000)),
            new SuiteDefinition("fill", InitialSyncSuite::run, List.of(10, 1_000)),
            new SuiteDefinition("watch", WatchSuite::run, List.of(100, 4_000)),
            new SuiteDefinition("rollout", RolloutSuite::run, List.of(200)),
            new SuiteDefinition("view", WebApiSuite::run, List.of(5_000)),
            new SuiteDefinition("commands", CommandSuite::run, List.of(100, 100_000)),
            new SuiteDefinition("shapes", LargeInputSuite::run, List.of(10, 1)));

    private BenchmarkRunner() {}

    /** The arguments are the launcher path, followed by any number of {@code SUITE} or {@code SUITE=SIZE,SIZE}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<SuiteDefinition> selectedSuites = arguments.length == 1
                ? SUITES
                : Arrays.stream(arguments)
                        .skip(1)
                        .map(BenchmarkRunner::parseSuiteArgument)
                        .toList();
        try (var environment = new BenchmarkEnvironment(Path.of(arguments[0]))) {
            for (SuiteDefinition definition : selectedSuites) {
                System.out.println("\n## " + definition.name());
                definition.suite().run(environment, definition.sizes());
            }
        }
    }

    private static SuiteDefinition parseSuiteArgument(String argument) {
        List<String> tokens = Splitter.onPattern("[=,]").splitToList(argument);
        SuiteDefinition defaultDefinition = SUITES.stream()
                .filter(definition -> definition.name().equals(tokens.getFirst()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown suite in " + argument + "; expected one of "
                        + Lists.transform(SUITES, SuiteDefinition::name)));
        return tokens.size() == 1
                ? defaultDefinition
                : new SuiteDefinition(
                        defaultDefinition.name(),
                        defaultDefinition.suite(),
                        tokens.stream().skip(1).map(Integer::valueOf).toList());
    }
}
