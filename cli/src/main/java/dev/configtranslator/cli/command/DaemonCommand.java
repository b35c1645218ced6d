package dev.configtranslator.cli.command;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.DaemonFactory;
import dev.configtranslator.cli.option.DaemonOptions;
import dev.configtranslator.cli.option.DeviceConnectionOptions;
import dev.configtranslator.cli.option.MassDeleteOptions;
import dev.configtranslator.cli.option.ReconcileOptions;
import dev.configtranslator.cli.option.TranslateOptions;
import dev.configtranslator.reconciler.pipeline.ReconcilePolicy;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The {@code server} and {@code polling} commands. They differ only in that {@code server} accepts a webhook and has a
 * longer default poll interval.
 */
public abstract sealed class DaemonCommand implements Callable<Integer> {
    private final CommandContext context;
    private final boolean hasWebhook;

    @Mixin
    TranslateOptions translateOptions = new TranslateOptions();

    @Option(names = "--reconcile", description = "Also reconcile the devices continuously. [$RECONCILE]")
    boolean reconcile;

    @Mixin
    DaemonOptions daemonOptions = new DaemonOptions();

    @Mixin
    MassDeleteOptions massDeleteOptions = new MassDeleteOptions();

    @Mixin
    ReconcileOptions reconcileOptions = new ReconcileOptions();

    @Mixin
    DeviceConnectionOptions connectionOptions;

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    /** The {@code server} command. */
    @Command(
            description =
                    "Translate at startup, on each POST /webhook, and at each --interval. WEBHOOK_SECRET authenticates the webhook.")
    public static final class Server extends DaemonCommand {
        public Server(CommandContext context) {
            super(context, true);
        }
    }

    /** The {@code polling} command. */
    @Command(description = "Translate whenever a poll finds that the services repository has changed.")
    public static final class Polling extends DaemonCommand {
        public Polling(CommandContext context) {
            super(context, false);
        }
    }

    private DaemonCommand(CommandContext context, boolean hasWebhook) {
        this.context = context;
        this.hasWebhook = hasWebhook;
        connectionOptions = new DeviceConnectionOptions(context);
    }

    @Override
    public Integer call() throws InterruptedException {
        int maxDeletes = massDeleteOptions.getMaxDeletes();
        Optional<ReconcilePolicy> policy =
                reconcile ? Optional.of(reconcileOptions.createPolicy(maxDeletes, 0, false)) : Optional.empty();
        return new DaemonFactory(context, connectionOptions, daemonOptions, hasWebhook)
                .runTranslator(translateOptions, maxDeletes, policy);
    }
}
