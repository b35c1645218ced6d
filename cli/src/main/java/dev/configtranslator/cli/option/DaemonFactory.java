package dev.configtranslator.cli.option;

import com.google.common.net.HostAndPort;
import dev.configtranslator.application.command.FleetWatcher;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.daemon.http.WebhookHandler;
import dev.configtranslator.daemon.job.ReconcileJob;
import dev.configtranslator.daemon.job.TranslateJob;
import dev.configtranslator.daemon.kubernetes.LeaseCoordinator;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.daemon.loop.JobRunner;
import dev.configtranslator.daemon.loop.ReplicaCoordinator;
import dev.configtranslator.daemon.run.Daemon;
import dev.configtranslator.daemon.web.SourceFileReader;
import dev.configtranslator.daemon.web.StatusCache;
import dev.configtranslator.daemon.web.WebView;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.reconciler.pipeline.ReconcilePolicy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds one daemon from parsed options, with its jobs, its replica coordination and its web view, and runs it. */
public final class DaemonFactory {
    private final CommandContext context;
    private final DeviceConnectionOptions connectionOptions;
    private final DaemonOptions options;
    private final boolean hasWebhook;
    private final ApplicationFactory application;
    private final Daemon daemon;

    public DaemonFactory(
            CommandContext context,
            DeviceConnectionOptions connectionOptions,
            DaemonOptions options,
            boolean hasWebhook) {
        this.context = context;
        this.connectionOptions = connectionOptions;
        this.options = options;
        this.hasWebhook = hasWebhook;
        application = new ApplicationFactory(context, connectionOptions);
        daemon = new Daemon(
                new EventLog(context.err(), options.logFormat == OutputOption.Format.JSON, ApplicationFactory.CLOCK),
                ApplicationFactory.CLOCK);
    }

    /** Runs a daemon that only reconciles, and returns its exit code. */
    public int runReconciler(ReconcilePolicy policy) throws InterruptedException {
        try (RepositorySession session = application.openSessionWithCredentials()) {
            ReplicaCoordinator coordinator = createCoordinator();
            JobRunner jobRunner = addReconcileJob(coordinator, createWatcher(session, policy), () -> true);
            coordinator.setListener(ReplicaCoordinator.Notification.OUTPUT_PUSHED, jobRunner::triggerRun);
            try (RepositorySession viewSession = application.openSession()) {
                return runUntilSignal(null, createWebView(viewSession, null, false));
            }
        }
    }

    /** Runs a daemon that translates, and that also reconciles if {@code policy} is present. Returns its exit code. */
    public int runTranslator(TranslateOptions translateOptions, int maxDeletes, Optional<ReconcilePolicy> policy)
            throws InterruptedException {
        Remote servicesRemote = application.createServicesRemote(translateOptions.getServicesRepository());
        TranslationOptions translationOptions =
                application.createTranslationOptions(translateOptions, maxDeletes, 0, false);
        Path cacheDirectory = application.getCacheDirectory();
        // The reconciler uses a separate mirror, so that a slow device never delays a translation.
        try (Mirror sourceMirror = ApplicationFactory.openMirror(servicesRemote, cacheDirectory, false);
                Mirror outputMirror = ApplicationFactory.openMirror(
                        connectionOptions.outputRepository.createRemote(context), cacheDirectory, false);
                RepositorySession session = policy.isPresent() ? application.openSessionWithCredentials() : null;
                RepositorySession viewSession = application.openSession();
                Mirror viewSourceMirror =
                        ApplicationFactory.openMirror(servicesRemote, cacheDirectory.resolve("view"), true)) {
            WebView view = createWebView(
                    viewSession,
                    new SourceFileReader(
                            viewSourceMirror,
                            translateOptions.getServicesRepository().getBranch()),
                    policy.isEmpty());
            ReplicaCoordinator coordinator = createCoordinator();
            Consumer<Snapshot> reconcileTrigger = session == null
                    ? _ -> {}
                    : addReconciler(coordinator, session, policy.orElseThrow(), translationOptions);
            var job = new TranslateJob(
                    application.createTranslator(translateOptions, sourceMirror, outputMirror),
                    translationOptions,
                    coordinator.registerTranslatorJob(
                            TranslateJob.NAME, translationOptions.layout().stateDirectory()),
                    (source, pushedByThisProcess) -> {
                        if (pushedByThisProcess) {
                            coordinator.notifyPeers(ReplicaCoordinator.Notification.OUTPUT_PUSHED);
                        }
                        viewSession.schemaResolver().updateSchema(translationOptions.resolveYangFiles(source));
                        reconcileTrigger.accept(source);
                    },
                    daemon.getLog(),
                    daemon.getMeterRegistry(),
                    daemon.getClock());
            JobRunner jobRunner = daemon.addJob(TranslateJob.NAME, job, options.getPollInterval(hasWebhook));
            // The reconciler is notified of new output through the translate job, which also passes it the matching
            // schema.
            Stream.of(ReplicaCoordinator.Notification.SERVICES_CHANGED, ReplicaCoordinator.Notification.OUTPUT_PUSHED)
                    .forEach(notification -> coordinator.setListener(notification, jobRunner::triggerRun));
            Runnable onWebhook = () -> {
                jobRunner.triggerRun();
                coordinator.notifyPeers(ReplicaCoordinator.Notification.SERVICES_CHANGED);
            };
            return runUntilSignal(
                    hasWebhook
                            ? new WebhookHandler(
                                    context.readSecret("WEBHOOK_SECRET"),
                                    onWebhook,
                                    daemon.getMeterRegistry(),
                                    daemon.getClock())
                            : null,
                    view);
        }
    }

    /**
     * Adds a reconcile job. Returns a callback that takes the source snapshot of new output, updates the schema from
     * it, and triggers the job.
     */
    private Consumer<Snapshot> addReconciler(
            ReplicaCoordinator coordinator,
            RepositorySession session,
            ReconcilePolicy policy,
            TranslationOptions translationOptions) {
        FleetWatcher watcher = createWatcher(session, policy);
        var hasTranslated = new AtomicBoolean();
        // With --yang the schema does not depend on the services repository, so the reconciler waits only for the first
        // translation attempt, even if that fails.
        JobRunner jobRunner = addReconcileJob(
                coordinator,
                watcher,
                () -> hasTranslated.get() || (translationOptions.yang() != null && daemon.hasFailures()));
        return source -> {
            if (session.schemaResolver().updateSchema(translationOptions.resolveYangFiles(source))) {
                watcher.onSchemaChanged();
            }
            hasTranslated.set(true);
            jobRunner.triggerRun();
        };
    }

    private FleetWatcher createWatcher(RepositorySession session, ReconcilePolicy policy) {
        return new FleetWatcher(session.repository(), session.settings().withPolicy(policy), options.resyncInterval);
    }

    private JobRunner addReconcileJob(
            ReplicaCoordinator coordinator, FleetWatcher watcher, BooleanSupplier schemaReady) {
        var job = new ReconcileJob(
                watcher,
                schemaReady,
                coordinator.registerZoneJob(ReconcileJob.NAME, watcher.getZones()),
                daemon.getLog(),
                daemon.getMeterRegistry());
        JobRunner jobRunner = daemon.addJob(ReconcileJob.NAME, job, options.getReconcileInterval(hasWebhook));
        coordinator.setListener(ReplicaCoordinator.Notification.LEASE_LOST, jobRunner::triggerRun);
        return jobRunner;
    }

    private ReplicaCoordinator createCoordinator() {
        if (!connectionOptions.kubernetesOptions.enabled) {
            return ReplicaCoordinator.STANDALONE;
        }
        Duration leaseDuration = connectionOptions.kubernetesOptions.getLeaseDuration();
        String hostName = context.getVariable("HOSTNAME");
        return new LeaseCoordinator(
                application.getKubernetesConnection(),
                connectionOptions.outputRepository.computeIdentity(context),
                hostName.isEmpty() ? "replica" : hostName,
                leaseDuration,
                daemon,
                ApplicationFactory.TICKER);
    }

    /** {@code viewSession} must not be used by any other component. */
    private WebView createWebView(
            RepositorySession viewSession, @Nullable SourceFileReader sourceReader, boolean publishesDeviceCounts) {
        String token = context.readSecret("VIEW_TOKEN");
        if (!token.isEmpty() && token.equals(context.readSecret("WEBHOOK_SECRET"))) {
            throw new SettingException(
                    "VIEW_TOKEN must differ from WEBHOOK_SECRET, which is shared with the Git server");
        }
        var view = new WebView(
                new StatusCache(viewSession.repository(), daemon.getClock()),
                viewSession.schemaResolver(),
                sourceReader,
                daemon.getLog(),
                token);
        viewSession.repository().caches().getCachesByName().forEach(daemon::registerCacheMetrics);
        view.registerGauges(daemon.getMeterRegistry(), publishesDeviceCounts);
        return view;
    }

    private int runUntilSignal(@Nullable WebhookHandler webhook, WebView view) throws InterruptedException {
        HostAndPort address = options.parseListenAddress();
        return ShutdownSignalHandler.runUntilSignal(() -> {
            daemon.run(address, webhook, view);
            return ExitCode.SUCCESS;
        });
    }
}
