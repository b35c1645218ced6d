package dev.configtranslator.daemon.kubernetes;

import com.google.common.base.Ticker;
import dev.configtranslator.device.secret.SecretStore;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A connection to the Kubernetes cluster that this process runs in, or that KUBECONFIG specifies. It stays open until
 * the process exits.
 */
public final class KubernetesConnection {
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(4);

    private final KubernetesClient client;

    KubernetesConnection(KubernetesClient client) {
        this.client = client;
    }

    /** Creates the client without sending a request. */
    public static KubernetesConnection open() {
        try {
            Config config = Config.autoConfigure(null);
            // A null namespace means that the client found no configuration and would use a default address.
            if (config.getNamespace() == null) {
                throw new SettingException(
                        "KUBERNETES needs a pod's service account, or a KUBECONFIG whose context has a namespace");
            }
            // One slow request must not make the Leases expire, and callers retry soon anyway.
            config.setConnectionTimeout((int) REQUEST_TIMEOUT.toMillis());
            config.setRequestTimeout((int) REQUEST_TIMEOUT.toMillis());
            config.setRequestRetryBackoffLimit(0);
            return new KubernetesConnection(
                    new KubernetesClientBuilder().withConfig(config).build());
        } catch (SettingException e) {
            throw e;
        } catch (RuntimeException _) {
            // The parser's message is discarded because it quotes the file, which contains a token.
            throw new SettingException(
                    "KUBECONFIG, or a file that it names, cannot be read; check it with kubectl config view");
        }
    }

    /** A null {@code namespace} selects the namespace of this process. */
    public SecretStore createSecretStore(@Nullable String namespace, Ticker ticker) {
        return new KubernetesSecretStore(this, namespace == null ? client.getNamespace() : namespace, ticker);
    }

    KubernetesClient getClient() {
        return client;
    }

    String describeFailure(KubernetesClientException failure) {
        return failure.getStatus() != null && failure.getStatus().getMessage() != null
                ? failure.getStatus().getMessage()
                : "no connection to the Kubernetes API server at " + client.getMasterUrl() + " ("
                        + MessageFormatter.describeRootCause(failure) + ")";
    }
}
