package dev.configtranslator.application.command;

import static dev.configtranslator.reconciler.fixture.FleetFixture.PORT_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.reconciler.fixture.FleetFixture;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RingFleet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Adopted configuration is in service, so no rollout or rollback may replace it with an earlier state. */
class AdoptionRollbackTest {
    /**
     * Adopts the services and devices {@code names}, or everything if none is given. Returns the number of adopted
     * services.
     */
    private static long adoptServices(FleetFixture fleet, boolean adoptIfDifferent, String... names) {
        List<ServiceAdopter.Outcome> outcomes = new ServiceAdopter(
                        fleet.getRepository(),
                        fleet.reconciler.createSettings(),
                        OperationScope.resolveNames(fleet.getRepository(), List.of(names)),
                        Set.of(),
                        adoptIfDifferent,
                        false)
                .adoptServices();
        assertThat(outcomes).noneMatch(ServiceAdopter.Outcome::failed);
        return outcomes.stream().filter(ServiceAdopter.Outcome::adopted).count();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void neverRollsBackAdoptedConfig(boolean reconcileBeforeAdopt) {
        var otherFleet = new InMemoryFleetFixture();
        otherFleet.deploySuccessfully();
        var fleet = new InMemoryFleetFixture();
        otherFleet
                .devices
                .readRunningConfigs()
                .forEach((device, json) -> fleet.devices.getDevice(device).mergeConfig(Json.read(json)));
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        fleet.translateSuccessfully();
        if (reconcileBeforeAdopt) {
            fleet.reconciler.reconcileAll();
        }

        assertThat(adoptServices(fleet, false, "edge01")).isOne();
        fleet.reconciler.reconcileAll().assertFailed();

        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void neverRollsAdoptedServiceBackToVersionThatWasNotApplied(
            boolean reconcileWrongVersionFirst, @TempDir Path directory) {
        try (var fleet = new GitFleetFixture(directory)) {
            RingFleet ring = RingFleet.deployRing(fleet, 12, "");
            Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
            List<String> names = IntStream.range(0, 12).mapToObj(i -> "t" + i).toList();
            new ServiceReleaser(fleet.getRepository(), fleet.reconciler.createSettings())
                    .releaseServices(OperationScope.resolveNames(fleet.getRepository(), names));
            Map<String, String> contentsByPath =
                    Maps.toMap(Lists.transform(names, name -> "services/" + name + ".yaml"), fleet::readFile);
            if (reconcileWrongVersionFirst) {
                contentsByPath.forEach((path, text) -> fleet.writeFile(path, text.replace("desc1", "wrong")));
            } else {
                contentsByPath.keySet().forEach(fleet::deletePath);
            }
            fleet.translateWithConfirmedDeletes(12);
            fleet.reconciler.reconcilePending().assertSucceeded();
            contentsByPath.forEach(fleet::writeFile);
            // An unrelated change, without which the rollout controller would not classify this commit.
            fleet.replaceInFile("nodes/edge01.yaml", "insecure: true", "insecure: true\n  checkHostName: false");
            ring.setPolicy("soak: 1h, above: {routers: 0}");
            fleet.translateSuccessfully();

            assertThat(adoptServices(fleet, false)).isEqualTo(12);
            fleet.reconciler.reconcileAll().assertSucceeded();

            assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
            assertThat(fleet.faults.receivedEdits).isEmpty();
        }
    }

    @Test
    void keepsAdoptedConfigOfServiceThatAwaitsItsWave() {
        var fleet = new InMemoryFleetFixture();
        fleet.addTunnels(3);
        fleet.setRolloutPolicy("above: {services: 0}, waves: [1], soak: 1h");
        fleet.deploySuccessfully();
        fleet.replaceInTunnels(3, "edge02", "edge03");
        fleet.deploySuccessfully();
        assertThat(fleet.devices.readRunningConfig("edge03")).doesNotContain("2.3\"");
        fleet.devices.setDescriptionOutOfBand("edge03", PORT_NAME + ".3", "desc1");

        assertThat(adoptServices(fleet, true, "t3")).isOne();
        fleet.reconciler.reconcileAll().assertSucceeded();

        assertThat(List.of("edge02", "edge03"))
                .allSatisfy(device ->
                        assertThat(fleet.devices.readRunningConfig(device)).contains("2.3\""));
    }
}
