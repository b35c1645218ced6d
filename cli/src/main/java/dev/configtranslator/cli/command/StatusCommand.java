package dev.configtranslator.cli.command;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.configtranslator.application.command.AwaitedCommit;
import dev.configtranslator.application.command.ReadinessWaiter;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.application.query.history.CommitOutcomeQuery;
import dev.configtranslator.application.query.json.StatusJson;
import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.DurationConverter;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.RepositorySession;
import dev.configtranslator.cli.option.ServicesRepositoryOptions;
import dev.configtranslator.cli.print.StatusPrinter;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code status} command. */
@Command(
        description =
                "Show the sync status and health of each service and device, as the reconcilers last recorded them.")
public final class StatusCommand extends SouthboundCommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "A service or device to show in detail.")
    @Nullable
    String name;

    @Option(
            names = "--wait",
            description =
                    "Wait until NAME is applied and up at the services branch's tip, and exit 1 if it fails. With device credentials it reads health from the devices.")
    boolean waitForReadiness;

    @Option(
            names = "--commit",
            paramLabel = "SHA",
            description = "With --wait: this source commit, instead of the tip of IN_REPO_PATH.")
    @Nullable
    String commit;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "With --wait. Default: 5m. [$WAIT_TIMEOUT]")
    Duration timeout = Duration.ofMinutes(5);

    @Mixin
    ServicesRepositoryOptions servicesRepository = new ServicesRepositoryOptions();

    public StatusCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() throws InterruptedException {
        String nameQuery = name;
        if ((waitForReadiness && nameQuery == null) || (commit != null && !waitForReadiness)) {
            throw new SettingException(
                    waitForReadiness ? "--wait requires the NAME of a service or device" : "--commit requires --wait");
        }
        try (var session = factory.openSession()) {
            if (waitForReadiness) {
                return waitUntilReady(session, requireNonNull(nameQuery));
            }

            printOverview(session.repository()
                    .withFleetSnapshot(fleet -> nameQuery == null
                            ? StatusOverview.of(fleet)
                            : StatusOverview.requireByName(fleet, nameQuery)));
            return ExitCode.SUCCESS;
        }
    }

    private void printOverview(StatusOverview overview) {
        var printer = new StatusPrinter(context, commonOptions.isVerbose(), overview);
        printResult(() -> StatusJson.of(overview), name == null ? printer::printOverview : printer::printDetails);
    }

    private int waitUntilReady(RepositorySession session, String nameQuery) throws InterruptedException {
        ReadinessWaiter.Result result = new ReadinessWaiter(
                        session.repository(), session.settings(), factory.hasCredentials())
                .waitUntilReady(
                        nameQuery,
                        parseAwaitedCommit(),
                        timeout,
                        message -> context.err().println(MessageFormatter.toSingleLine("waiting: " + message)));
        result.readiness().ifPresent(readiness -> {
            printOverview(readiness.overview());
            context.out().flush();
            readiness
                    .deviceErrors()
                    .forEach(deviceError ->
                            context.err().println("note: " + deviceError + "; its recorded health is used"));
        });
        result.findBlockingMessage()
                .ifPresent(message -> context.err()
                        .println(MessageFormatter.toSingleLine("error: " + nameQuery + " is not up"
                                + (result.isFinal() ? "" : " after " + timeout.toSeconds() + " s") + ": " + message)));
        return ExitCode.of(result.findBlockingMessage().isPresent());
    }

    /** Returns {@code --commit}, or else the tip of the services branch. */
    private AwaitedCommit parseAwaitedCommit() {
        if (commit != null) {
            String hash = Ascii.toLowerCase(commit.strip());
            if (!CommitOutcomeQuery.HASH_PATTERN.matcher(hash).matches()) {
                throw new SettingException(
                        "--commit must be 7 to 40 hexadecimal digits, but is " + MessageFormatter.quoteText(commit));
            }
            return new AwaitedCommit.Fixed(hash);
        }
        if (!servicesRepository.isSet()) {
            throw new SettingException("--wait requires a source commit; set IN_REPO_PATH, or pass --commit");
        }
        return new AwaitedCommit.BranchTip(
                () -> ApplicationFactory.openMirror(
                        factory.createServicesRemote(servicesRepository), factory.getCacheDirectory(), true),
                servicesRepository.getBranch());
    }
}
