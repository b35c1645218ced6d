package dev.configtranslator.cli;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.cli.command.AdoptCommand;
import dev.configtranslator.cli.command.BlameCommand;
import dev.configtranslator.cli.command.CompletionCommand;
import dev.configtranslator.cli.command.DaemonCommand;
import dev.configtranslator.cli.command.ForgetCommand;
import dev.configtranslator.cli.command.GetCommand;
import dev.configtranslator.cli.command.HistoryCommand;
import dev.configtranslator.cli.command.ImmediateCommand;
import dev.configtranslator.cli.command.InitCommand;
import dev.configtranslator.cli.command.PauseCommand;
import dev.configtranslator.cli.command.PlanCommand;
import dev.configtranslator.cli.command.ProbeCommand;
import dev.configtranslator.cli.command.ReconcileCommand;
import dev.configtranslator.cli.command.ReleaseCommand;
import dev.configtranslator.cli.command.ResumeCommand;
import dev.configtranslator.cli.command.RolloutCommand;
import dev.configtranslator.cli.command.SchemaCommand;
import dev.configtranslator.cli.command.SimulateCommand;
import dev.configtranslator.cli.command.StatusCommand;
import dev.configtranslator.cli.command.ValidateCommand;
import dev.configtranslator.cli.demo.DemoCommand;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Parses a command line, runs the command, and maps an exception to a one-line error message and an exit code. */
@Command(
        name = "config-translator",
        description =
                "Translates services in Git into configuration on Cisco IOS XR devices. Start with: config-translator demo",
        footer = "%nA setting shown with [$NAME] can also be set through that environment variable.")
public final class Cli {
    private static final Set<String> STATUS_READING_COMMANDS = Set.of(
            "plan",
            "reconcile",
            "status",
            "history",
            "blame",
            "probe",
            "get",
            "pause",
            "resume",
            "rollout",
            "adopt",
            "release",
            "forget");

    private static final Pattern ENVIRONMENT_VARIABLE_PATTERN = Pattern.compile("\\[\\$([A-Z_]+)]");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Cli() {}

    public static int run(CommandContext context, String... arguments) {
        if (arguments.length > 0 && STATUS_READING_COMMANDS.contains(arguments[0])) {
            // Building the command line takes about as long as this, and uses only one core.
            GitFleetRepository.preloadCodecs();
        }
        var commandFactories = new LinkedHashMap<String, Supplier<Object>>();
        commandFactories.put("demo", () -> new DemoCommand(context, Cli::run));
        commandFactories.put("init", () -> new InitCommand(context));
        commandFactories.put("validate", () -> new ValidateCommand(context));
        commandFactories.put("schema", () -> new SchemaCommand(context));
        commandFactories.put("plan", () -> new PlanCommand(context));
        commandFactories.put("immediate", () -> new ImmediateCommand(context));
        commandFactories.put("server", () -> new DaemonCommand.Server(context));
        commandFactories.put("polling", () -> new DaemonCommand.Polling(context));
        commandFactories.put("reconcile", () -> new ReconcileCommand(context));
        commandFactories.put("status", () -> new StatusCommand(context));
        commandFactories.put("history", () -> new HistoryCommand(context));
        commandFactories.put("blame", () -> new BlameCommand(context));
        commandFactories.put("probe", () -> new ProbeCommand(context));
        commandFactories.put("get", () -> new GetCommand(context));
        commandFactories.put("pause", () -> new PauseCommand(context));
        commandFactories.put("resume", () -> new ResumeCommand(context));
        commandFactories.put("rollout", () -> new RolloutCommand(context));
        commandFactories.put("adopt", () -> new AdoptCommand(context));
        commandFactories.put("release", () -> new ReleaseCommand(context));
        commandFactories.put("forget", () -> new ForgetCommand(context));
        commandFactories.put("simulate", () -> new SimulateCommand(context));

        commandFactories.put(CompletionCommand.NAME, () -> new CompletionCommand(context));
        var commandLine = new CommandLine(new Cli());
        commandLine
                .getCommandSpec()
                .version("config-translator "
                        + Objects.requireNonNullElse(
                                Cli.class.getPackage().getImplementationVersion(), "(unpackaged)"));
        // Picocli inspects every registered subcommand by reflection, so only the requested one is registered, to
        // reduce startup time. Completion requires all of them.
        boolean hasSubcommandName = arguments.length > 0
                && commandFactories.containsKey(arguments[0])
                && !arguments[0].equals(CompletionCommand.NAME);
        (hasSubcommandName ? Maps.filterKeys(commandFactories, arguments[0]::equals) : commandFactories)
                .forEach((name, commandFactory) -> commandLine.addSubcommand(name, commandFactory.get()));
        boolean verbose = List.of(arguments).contains("--verbose")
                || Ascii.equalsIgnoreCase(context.getVariable("VERBOSE"), "true");
        Logging.configureLevel(verbose);
        commandLine
                .setOut(context.out())
                .setErr(context.err())
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(32)
                .setDefaultValueProvider(argument -> getDefaultFromEnvironment(argument, context))
                .setParameterExceptionHandler(
                        (exception, _) -> reportUsageError(exception, commandFactories.keySet(), context))
                .setExecutionExceptionHandler((exception, _, _) -> reportFailure(exception, verbose, context));
        if (arguments.length == 0) {
            commandLine.usage(context.err());
            return ExitCode.USAGE_ERROR;
        }
        try {
            return commandLine.execute(arguments);
        } catch (OutOfMemoryError _) {
            return reportFailure(
                    new EnvironmentException("out of memory; increase the maximum heap size, as in JAVA_OPTS=-Xmx4g"),
                    false,
                    context);
        }
    }

    /**
     * Returns the value of the environment variable that the description of {@code argument} names as {@code [$NAME]},
     * or null if there is none or it is empty. Deriving the name from the help text keeps the two consistent.
     */
    private static @Nullable String getDefaultFromEnvironment(ArgSpec argument, CommandContext context) {
        Matcher variableMatcher = ENVIRONMENT_VARIABLE_PATTERN.matcher(String.join(" ", argument.description()));
        return variableMatcher.find() ? Strings.emptyToNull(context.getVariable(variableMatcher.group(1))) : null;
    }

    private static int reportUsageError(
            ParameterException exception, Set<String> commandNames, CommandContext context) {
        String message = String.valueOf(exception.getMessage());
        Matcher variableMatcher = ENVIRONMENT_VARIABLE_PATTERN.matcher(
                exception.getArgSpec() == null
                        ? ""
                        : String.join(" ", exception.getArgSpec().description()));
        if (exception instanceof CommandLine.UnmatchedArgumentException unmatched
                && exception.getCommandLine().getParent() == null) {
            message = "unknown command "
                    + MessageFormatter.quoteText(unmatched.getUnmatched().getFirst())
                    + MessageFormatter.formatSuggestion(unmatched.getUnmatched().getFirst(), commandNames);
        } else if (variableMatcher.find()) {
            message = variableMatcher.group(1) + ": " + message;
        }
        context.err()
                .println("error: " + MessageFormatter.maskUrlCredentials(MessageFormatter.toSingleLine(message))
                        + " (see " + exception.getCommandLine().getCommandSpec().qualifiedName() + " --help)");
        return ExitCode.USAGE_ERROR;
    }

    private static int reportFailure(Exception exception, boolean verbose, CommandContext context) {
        context.out().flush();
        context.err().println("error: " + MessageFormatter.describeFailure(exception));
        if (verbose) {
            context.err().print(MessageFormatter.maskUrlCredentials(Throwables.getStackTraceAsString(exception)));
            context.err().flush();
        }
        return exception instanceof SettingException
                ? ExitCode.USAGE_ERROR
                : exception instanceof InputException ? ExitCode.FAILURE : ExitCode.ENVIRONMENT_ERROR;
    }
}
