package dev.configtranslator.cli.option;

import dev.configtranslator.model.error.SettingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options for accessing the device-configs repository and its devices. */
public final class DeviceConnectionOptions {
    private static final int MAX_PARALLELISM = 256;

    @Mixin
    DeviceConfigsRepositoryOptions outputRepository = new DeviceConfigsRepositoryOptions();

    @Option(
            names = "--credentials-dir",
            paramLabel = "DIR",
            description =
                    "Contains <name>/{username,password,ca,cert,key}. GNMI_USERNAME and GNMI_PASSWORD are the fallback. [$CREDENTIALS_DIR]")
    @Nullable
    Path credentialsDirectory;

    @Option(
            names = "--gnmi-timeout",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "The timeout of each RPC to a device. Default: 60s. [$GNMI_TIMEOUT]")
    Duration timeout = Duration.ofSeconds(60);

    @Option(
            names = "--parallel",
            paramLabel = "N",
            description = "The number of devices to read and write concurrently. Default: 32. [$PARALLEL_ROUTERS]")
    int parallelism = 32;

    @Mixin
    KubernetesOptions kubernetesOptions = new KubernetesOptions();

    @Mixin
    CacheOptions cacheOptions;

    public DeviceConnectionOptions(CommandContext context) {
        cacheOptions = new CacheOptions(context);
    }

    int getParallelism() {
        if (parallelism < 1 || parallelism > MAX_PARALLELISM) {
            throw new SettingException(
                    "PARALLEL_ROUTERS (--parallel) must be from 1 to " + MAX_PARALLELISM + ", but is " + parallelism);
        }
        return parallelism;
    }

    @Nullable
    Path getCredentialsDirectory() {
        if (credentialsDirectory != null && !Files.isDirectory(credentialsDirectory)) {
            throw new SettingException("CREDENTIALS_DIR: " + credentialsDirectory + " is not a directory");
        }
        return credentialsDirectory;
    }

    boolean hasSecretStore() {
        return credentialsDirectory != null || kubernetesOptions.enabled;
    }
}
