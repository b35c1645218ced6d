package dev.configtranslator.cli.option;

import com.google.common.base.Strings;
import dev.configtranslator.daemon.kubernetes.LeaseCoordinator;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.DnsNames;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for using the Secrets and Leases of the Kubernetes cluster that the process runs in. */
public final class KubernetesOptions {
    @Option(
            names = "--kubernetes",
            description =
                    "Read device credentials from Secrets, and shard a daemon's work across its replicas through Leases. [$KUBERNETES]")
    boolean enabled;

    @Option(
            names = "--secrets-namespace",
            paramLabel = "NAME",
            description = "The namespace of the devices' Secrets. Default: the pod's namespace. [$SECRETS_NAMESPACE]")
    String secretsNamespace = "";

    @Option(
            names = "--lease-duration",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "How long a Lease remains valid without renewal. Default: 15s. [$LEASE_DURATION]")
    Duration leaseDuration = Duration.ofSeconds(15);

    /** Returns null for the pod's namespace. */
    @Nullable
    String getSecretsNamespace() {
        if (!secretsNamespace.isEmpty() && !DnsNames.isLabel(secretsNamespace)) {
            throw new SettingException(
                    "SECRETS_NAMESPACE is not a valid namespace name: " + MessageFormatter.quoteText(secretsNamespace));
        }
        return Strings.emptyToNull(secretsNamespace);
    }

    Duration getLeaseDuration() {
        if (leaseDuration.compareTo(LeaseCoordinator.MIN_LEASE_DURATION) < 0 || leaseDuration.toHours() > 0) {
            throw new SettingException("LEASE_DURATION (--lease-duration) must be at least "
                    + LeaseCoordinator.MIN_LEASE_DURATION.toSeconds() + "s and less than 1h");
        }
        return leaseDuration;
    }
}
