package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.rollout.RolloutController;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Collectors;

/** Stage 2: advances the rollouts and rollbacks, and derives the versions to which each device is pinned. */
record AdvanceRollouts(FleetSnapshot fleet) {

    /**
     * The rollouts of one pass.
     *
     * @param constrainedFleet the fleet, with the {@link RolloutConstraints} of each device
     * @param changed whether this pass has stored new rollouts or rollbacks
     */
    record Result(RolloutController controller, RolloutState state, FleetSnapshot constrainedFleet, boolean changed) {}

    /** A changed state is pushed before any device follows it. Returns empty if another writer has changed it first. */
    Optional<Result> run(StatusWriter statusWriter, Instant now) {
        var controller = new RolloutController(fleet);
        RolloutState state = controller.computeNextState(now);
        boolean changed = !state.hasSameRolloutsAndRollbacks(controller.getStoredState());
        if (changed && !statusWriter.compareAndSetRolloutState(state, formatCommitMessage(controller, state))) {
            return Optional.empty();
        }
        if (!changed && !state.equals(controller.getStoredState())) {
            statusWriter.enqueueRolloutState(state);
        }
        return Optional.of(new Result(controller, state, controller.applyConstraints(state), changed));
    }

    /** Returns the rollouts as a run would leave them if no further wave failed. Stores nothing. */
    Result predictFinalState() {
        var controller = new RolloutController(fleet);
        RolloutState state = controller.classifyNewChanges().retainHaltedRollouts();
        return new Result(controller, state, controller.applyConstraints(state), false);
    }

    private static String formatCommitMessage(RolloutController controller, RolloutState state) {
        return "Update the rollouts\n\n"
                + state.rollouts().stream()
                        .map(rollout ->
                                "- " + MessageFormatter.toSingleLine(controller.describeRollout(rollout)) + "\n")
                        .collect(Collectors.joining())
                + (state.rollbacks().isEmpty()
                        ? ""
                        : "- " + MessageFormatter.formatCount(state.rollbacks().size(), "service")
                                + " refused by a router\n");
    }
}
