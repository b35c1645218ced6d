package dev.configtranslator.application.command;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.reconciler.inventory.FleetRepository;

/** Pauses services or devices for all reconcilers. */
public record ScopePauser(FleetRepository repository) {

    public void pauseScope(OperationScope scope, String reason) {
        repository.withFleetSnapshot(fleet -> fleet.openStatusWriter()
                .updatePauses(
                        pauses -> pauses.withPaused(scope.getPauseKeys(), reason),
                        "Pause " + MessageFormatter.formatTruncatedList(scope.getPauseKeys()) + "\n\n"
                                + MessageFormatter.toSingleLine(reason)));
    }
}
