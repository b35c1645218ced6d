package dev.configtranslator.cli.command;

import com.google.common.collect.Lists;
import dev.configtranslator.application.command.RolloutResumer;
import dev.configtranslator.application.query.RolloutSummary;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.state.Rollout;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code rollout} command. */
@Command(description = "Show the rollouts, or with resume continue a halted one. It sends no transaction.")
public final class RolloutCommand extends SouthboundCommand {
    enum Action implements StoredEnum {
        STATUS("STATUS"),
        RESUME("RESUME");

        private final String storedName;

        Action(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }

        /** Picocli parses and completes the values of an enum by this text. */
        @Override
        public String toString() {
            return storedName;
        }
    }

    @Parameters(
            index = "0",
            paramLabel = "ACTION",
            arity = "0..1",
            description =
                    "status, or resume: send the halted wave again, accept its health check failures, and evaluate the later waves.")
    Action action = Action.STATUS;

    @Parameters(
            index = "1",
            paramLabel = "ID",
            arity = "0..1",
            description = "The rollout to resume, when there are several.")
    String rolloutId = "";

    @Option(
            names = "--all",
            description =
                    "With resume: send all remaining changes at once, without waves, maintenance window or health checks.")
    boolean applyAll;

    private record ResumedJson(String resumed) {}

    private record RolloutsJson(List<RolloutSummary> rollouts) {}

    public RolloutCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        if (action == Action.STATUS && (applyAll || !rolloutId.isEmpty())) {
            throw new SettingException("--all and ID are valid only with rollout resume");
        }
        try (var session = factory.openSession()) {
            if (action == Action.RESUME) {
                Rollout resumedRollout = new RolloutResumer(
                                session.repository(),
                                session.settings().execution().clock())
                        .resumeRollout(rolloutId, applyAll);
                printResult(
                        () -> new ResumedJson(resumedRollout.id()),
                        () -> printLine("Resumed " + resumedRollout.getDisplayName() + "; the next reconcile "
                                + (applyAll ? "sends all remaining changes" : "continues it")));
                return ExitCode.SUCCESS;
            }
            List<RolloutSummary> rollouts = session.repository().withFleetSnapshot(RolloutSummary::listRollouts);
            printResult(() -> new RolloutsJson(rollouts), () -> {
                if (rollouts.isEmpty()) {
                    printLine("No rollout is in progress");
                }
                rollouts.forEach(this::printRollout);
            });
            return ExitCode.SUCCESS;
        }
    }

    private void printRollout(RolloutSummary rollout) {
        printLine(rollout.description());
        if (!rollout.waveUnitNames().isEmpty()) {
            context.out()
                    .println("  Current wave: "
                            + MessageFormatter.formatTruncatedList(Lists.transform(
                                    rollout.waveUnitNames(), service -> new ResourceId(service).toString()))
                            + ", on "
                            + MessageFormatter.formatTruncatedList(rollout.waveDeviceNames()));
        }
        if (rollout.halted()) {
            context.out()
                    .println(
                            "  It pins " + rollout.pinnedUnitCount() + " of " + rollout.totalUnitCount()
                                    + " services. Push a fix or a revert, or accept the failures with: config-translator rollout resume");
        }
    }
}
