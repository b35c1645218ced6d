package dev.configtranslator.cli.option;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.base.Ticker;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.configtranslator.application.command.RepositoryTranslator;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.application.store.GitSchemaLoader;
import dev.configtranslator.application.store.RepositoryCaches;
import dev.configtranslator.application.store.SchemaResolver;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.daemon.kubernetes.KubernetesConnection;
import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DriverRegistry;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.PlatformRegistry;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.device.secret.CredentialProvider;
import dev.configtranslator.device.secret.DirectorySecretStore;
import dev.configtranslator.device.secret.SecretStore;
import dev.configtranslator.device.secret.SecretVersionCache;
import dev.configtranslator.device.session.DeviceConnector;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.gnmi.GnmiDriver;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.reconciler.pipeline.ExecutionContext;
import dev.configtranslator.reconciler.pipeline.ReconcilePolicy;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the application from parsed options. It is the only class that names drivers, platforms and the system clock.
 * All other code receives them from here.
 */
public final class ApplicationFactory {
    static final InstantSource CLOCK = InstantSource.system();
    static final Ticker TICKER = Ticker.systemTicker();

    private static final PlatformRegistry PLATFORMS = new PlatformRegistry(List.of(new IosXrProfile()));

    private final CommandContext context;
    private final DeviceConnectionOptions options;
    private final LocalSchemas schemas;
    private final ExecutionContext execution = new ExecutionContext(
            CLOCK,
            Uninterruptibles::sleepUninterruptibly,
            new Semaphore(Runtime.getRuntime().availableProcessors()));
    private final Supplier<RepositoryCaches> repositoryCaches = Suppliers.memoize(RepositoryCaches::new);
    private @Nullable KubernetesConnection kubernetesConnection;

    /** {@code options} are first read when an object is created, so they need not be parsed yet. */
    public ApplicationFactory(CommandContext context, DeviceConnectionOptions options) {
        this.context = context;
        this.options = options;
        schemas = new LocalSchemas(options.cacheOptions);
    }

    /** Returns the platform whose rules apply to schemas, translations and simulated devices. */
    public static PlatformProfile getDefaultPlatform() {
        return PLATFORMS.getProfile(PlatformId.DEFAULT);
    }

    public static Mirror openMirror(Remote remote, Path cacheDirectory, boolean usePartialClone) {
        return Mirror.open(remote, cacheDirectory, usePartialClone, CLOCK);
    }

    public Path getCacheDirectory() {
        return options.cacheOptions.getCacheDirectory();
    }

    public SchemaCache getSchemaCache() {
        return schemas.getSchemaCache();
    }

    KubernetesConnection getKubernetesConnection() {
        kubernetesConnection = kubernetesConnection != null ? kubernetesConnection : KubernetesConnection.open();
        return kubernetesConnection;
    }

    public Remote createServicesRemote(ServicesRepositoryOptions servicesRepository) {
        return options.outputRepository.getGitOptions().createRemote("IN", servicesRepository.location, context);
    }

    public TranslationOptions createTranslationOptions(
            TranslateOptions translateOptions, int maxDeletes, int allowedDeletes, boolean fullRender) {
        return new TranslationOptions(
                getDefaultPlatform(),
                translateOptions.createLayout(options.outputRepository),
                fullRender,
                maxDeletes,
                allowedDeletes,
                schemas.findConfiguredYangFiles().orElse(null),
                schemas::loadSchema);
    }

    public RepositoryTranslator createTranslator(
            TranslateOptions translateOptions, Mirror sourceMirror, Mirror outputMirror) {
        return new RepositoryTranslator(
                sourceMirror,
                translateOptions.getServicesRepository().getBranch(),
                outputMirror,
                options.outputRepository.getBranch(),
                getSchemaCache());
    }

    public boolean hasCredentials() {
        return options.hasSecretStore() || !context.getVariable("GNMI_USERNAME").isEmpty();
    }

    /**
     * Opens a session for a command that connects to devices.
     *
     * @throws SettingException if no device credentials are configured
     */
    public RepositorySession openSessionWithCredentials() {
        if (!hasCredentials()) {
            throw new SettingException(
                    "missing device credentials; set GNMI_USERNAME and GNMI_PASSWORD, or CREDENTIALS_DIR");
        }
        if (!options.hasSecretStore() && context.readSecret("GNMI_PASSWORD").isEmpty()) {
            throw new SettingException("GNMI_PASSWORD is not set");
        }
        return openSession();
    }

    /** Opens a session for a command that does not require device credentials. */
    public RepositorySession openSession() {
        return openSession(false);
    }

    /** Opens a session. Set {@code usePartialClone} for a command that reads few of the repository's files. */
    public RepositorySession openSession(boolean usePartialClone) {
        int parallelism = options.getParallelism();
        Path credentialsDirectory = options.getCredentialsDirectory();
        Remote remote = options.outputRepository.createRemote(context);
        String manifestDirectory = options.outputRepository.getManifestDirectory();
        var credentials = new CredentialProvider(
                createSecretStore(credentialsDirectory),
                context.getVariable("GNMI_USERNAME"),
                context.readSecret("GNMI_PASSWORD"));
        SchemaResolver schemaResolver = createSchemaResolver(credentials);
        var connector = new DeviceConnector(
                new DriverRegistry(List.of(new GnmiDriver())),
                PLATFORMS,
                credentials,
                new SecretVersionCache(),
                options.timeout,
                ConnectionSettings.DEFAULT_RETRY_DELAY);
        return new RepositorySession(
                new GitFleetRepository(
                        openMirror(remote, getCacheDirectory(), usePartialClone),
                        options.outputRepository.getBranch(),
                        manifestDirectory,
                        getDefaultPlatform(),
                        repositoryCaches.get()),
                schemaResolver,
                new ReconcileSettings(
                        schemaResolver,
                        connector,
                        execution,
                        parallelism,
                        ReconcilePolicy.ofBatchSize(ReconcilePolicy.DEFAULT_BATCH_SIZE)));
    }

    private SecretStore createSecretStore(@Nullable Path credentialsDirectory) {
        if (credentialsDirectory != null || !options.kubernetesOptions.enabled) {
            return new DirectorySecretStore(credentialsDirectory);
        }
        String namespace = options.kubernetesOptions.getSecretsNamespace();
        return getKubernetesConnection().createSecretStore(namespace, TICKER);
    }

    private SchemaResolver createSchemaResolver(CredentialProvider credentials) {
        GitOptions gitOptions = options.outputRepository.getGitOptions();
        Path cacheDirectory = getCacheDirectory();
        String servicesLocation = context.getVariable("IN_REPO_PATH");
        return new SchemaResolver(
                schemas::findConfiguredYangFiles,
                schemas::loadSchema,
                new GitSchemaLoader(
                        cacheDirectory,
                        getSchemaCache(),
                        gitOptions.createConnectionSettings("SCHEMA", context),
                        credentials,
                        CLOCK),
                servicesLocation.isBlank()
                        ? null
                        : new SchemaResolver.ServicesBranch(
                                () -> openMirror(
                                        gitOptions.createRemote("IN", servicesLocation, context),
                                        cacheDirectory.resolve("models"),
                                        true),
                                Strings.emptyToNull(context.getVariable("IN_BRANCH"))),
                CLOCK);
    }
}
