package dev.configtranslator.application.command;

import com.google.common.collect.Lists;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.reconciler.rollout.RolloutController;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Lets a rollout continue after an operator has accepted its failures. Sends no transaction. */
public record RolloutResumer(GitFleetRepository repository, InstantSource clock) {

    /**
     * Resumes the halted rollout whose id starts with {@code idPrefix}. With {@code skipWaves}, the rollout need not be
     * halted, and all of its remaining units are unpinned at once. Returns the rollout as it was before the update.
     */
    public Rollout resumeRollout(String idPrefix, boolean skipWaves) {
        return repository.retryOnConflict(fleet -> {
            var controller = new RolloutController(fleet);
            RolloutState state = controller.classifyNewChanges();
            List<Rollout> matchingRollouts = state.rollouts().stream()
                    .filter(rollout -> rollout.id().startsWith(idPrefix) && (skipWaves || rollout.isHalted()))
                    .toList();
            // Two translator instances, or a force-push, can create several rollouts with the same id.
            if (matchingRollouts.stream().map(Rollout::id).distinct().count() != 1) {
                throw new SettingException(
                        matchingRollouts.isEmpty()
                                ? "no rollout "
                                        + (idPrefix.isEmpty() ? "" : MessageFormatter.quoteText(idPrefix) + " ")
                                        + (skipWaves ? "is in progress" : "is halted")
                                : "several rollouts match; specify one of "
                                        + MessageFormatter.formatTruncatedList(
                                                Lists.transform(matchingRollouts, Rollout::getShortId)));
            }
            RolloutState nextState = skipWaves
                    ? state.removeRollouts(matchingRollouts::contains)
                    : state.resumeRollouts(matchingRollouts::contains, clock.instant());
            return Optional.of(matchingRollouts.getFirst())
                    .filter(rollout -> fleet.openStatusWriter()
                            .compareAndSetRolloutState(
                                    nextState,
                                    "Resume " + rollout.getDisplayName() + (skipWaves ? ", all at once" : "")));
        });
    }
}
