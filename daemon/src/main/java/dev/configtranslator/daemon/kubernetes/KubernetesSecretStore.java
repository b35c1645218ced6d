package dev.configtranslator.daemon.kubernetes;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ticker;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.secret.SecretStore;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the Secrets of one namespace. Each is fetched by name, so that a Role can allow only the Secrets that devices
 * use.
 */
final class KubernetesSecretStore implements SecretStore {
    /** Avoids one API server request per device in a run. */
    private static final Duration CACHE_TTL = Duration.ofSeconds(3);

    private final KubernetesConnection connection;
    private final String namespace;
    private final Cache<String, FetchResult> cache;

    /** Failures are cached too; otherwise every device would wait for the timeout of an unavailable API server. */
    private record FetchResult(
            Map<String, String> data, @Nullable KubernetesClientException failure) {}

    KubernetesSecretStore(KubernetesConnection connection, String namespace, Ticker ticker) {
        this.connection = connection;
        this.namespace = namespace;
        cache = Caffeine.newBuilder()
                .ticker(ticker::read)
                .expireAfterWrite(CACHE_TTL)
                .build();
    }

    @Override
    public Optional<byte[]> read(String secret, String key) {
        return Optional.ofNullable(getSecretData(secret).get(key)).map(Base64.getDecoder()::decode);
    }

    @Override
    public Set<String> listKeys(String secret) {
        return getSecretData(secret).keySet();
    }

    @Override
    public String describeLocation(String secret) {
        return "the Secret " + namespace + "/" + secret;
    }

    private Map<String, String> getSecretData(String secret) {
        FetchResult result = cache.get(secret, this::fetchSecret);
        KubernetesClientException failure = result.failure();
        if (failure == null) {
            return result.data();
        }
        throw failure.getCode() == HttpURLConnection.HTTP_FORBIDDEN
                ? new DeviceException(
                        DeviceException.Kind.SETUP,
                        "permission denied to read " + describeLocation(secret)
                                + "; allow it in the Role, as the chart's routerSecrets.names does")
                : new DeviceException(
                        DeviceException.Kind.UNREACHABLE,
                        "cannot read " + describeLocation(secret) + ": " + connection.describeFailure(failure));
    }

    private FetchResult fetchSecret(String name) {
        try {
            Secret secret = connection
                    .getClient()
                    .secrets()
                    .inNamespace(namespace)
                    .withName(name)
                    .get();
            return new FetchResult(secret == null ? Map.of() : secret.getData(), null);
        } catch (KubernetesClientException e) {
            return new FetchResult(Map.of(), e);
        }
    }
}
