package dev.configtranslator.application.query;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.rollout.RolloutController;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.Wave;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The progress of one rollout, for text and JSON output.
 *
 * @param waveNumber the number of the current or next wave, from 1
 * @param waveUnitNames the rollout units of the current wave; empty between waves, as is {@code waveDeviceNames}
 */
public record RolloutSummary(
        String id,
        @JsonProperty("summary") String description,
        boolean halted,
        @JsonProperty("cause") @Nullable String haltMessage,
        @JsonProperty("wave") int waveNumber,
        String phase,
        @JsonProperty("total") int totalUnitCount,
        @JsonProperty("held") int pinnedUnitCount,
        @JsonProperty("failures") int failureCount,
        @JsonProperty("services") List<String> waveUnitNames,
        @JsonProperty("routers") List<String> waveDeviceNames) {
    public static List<RolloutSummary> listRollouts(FleetSnapshot fleet) {
        var controller = new RolloutController(fleet);
        return controller.getStoredState().rollouts().stream()
                .map(rollout -> of(controller, rollout))
                .toList();
    }

    private static RolloutSummary of(RolloutController controller, Rollout rollout) {
        Wave wave = rollout.wave();
        return new RolloutSummary(
                rollout.id(),
                controller.describeRollout(rollout),
                rollout.isHalted(),
                rollout.haltMessage(),
                rollout.passedWaveCount() + 1,
                wave == null ? "waiting" : wave.phase().getLabel(),
                rollout.getTotalUnitCount(),
                rollout.units().size(),
                rollout.failureCount(),
                wave == null ? List.of() : List.copyOf(wave.unitNames()),
                List.copyOf(controller.getWaveDeviceNames(rollout)));
    }
}
