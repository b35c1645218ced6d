package dev.configtranslator.gnmi;

import com.google.common.base.CharMatcher;
import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceException.Kind;
import dev.configtranslator.device.platform.ErrorCategory;
import dev.configtranslator.gnmiproto.gNMIGrpc;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Executes RPCs on one device, with authentication, deadlines and safe retries, and converts failures to {@link
 * DeviceException}.
 */
final class GnmiRpcExecutor implements AutoCloseable {
    private static final Duration FIRST_RPC_TIMEOUT = Duration.ofSeconds(15);
    private static final int MAX_BUSY_RETRIES = 4;

    private boolean firstRpcSent;

    private final Duration timeout;
    private final Duration retryDelay;
    private final GnmiErrorClassifier errorClassifier;
    private final ManagedChannel channel;
    private final gNMIGrpc.gNMIBlockingStub stub;

    GnmiRpcExecutor(DeviceEndpoint endpoint, ConnectionSettings settings, GnmiErrorClassifier errorClassifier) {
        this.errorClassifier = errorClassifier;
        timeout = settings.timeout();
        retryDelay = settings.retryDelay();
        // A device may accept a client certificate instead of a username.
        if (settings.credentials()
                        .readLoginField(endpoint.secretName(), "username")
                        .isEmpty()
                && settings.credentials()
                        .readBytes(endpoint.secretName(), "cert")
                        .isEmpty()) {
            throw new DeviceException(
                    Kind.AUTHENTICATION,
                    "missing credentials; put username and password in " + errorClassifier.secretLocation()
                            + ", or set GNMI_USERNAME and GNMI_PASSWORD");
        }
        var authHeaders = new Metadata();
        for (String key : List.of("username", "password")) {
            String value = settings.credentials().readLoginField(endpoint.secretName(), key);
            if (!CharMatcher.inRange(' ', '~').matchesAllOf(value)) {
                throw new DeviceException(
                        Kind.AUTHENTICATION,
                        "the " + key + " contains characters outside printable ASCII, which gRPC cannot send");
            }
            authHeaders.put(Metadata.Key.of(key, Metadata.ASCII_STRING_MARSHALLER), value);
        }
        channel = GrpcChannelFactory.openChannel(endpoint, settings.credentials());
        stub = gNMIGrpc.newBlockingStub(channel)
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(authHeaders));
    }

    /**
     * Retries only an RPC that the device reports as not executed. After any other failure, the RPC may have been
     * applied.
     */
    <T> T execute(String operation, Function<gNMIGrpc.gNMIBlockingStub, T> rpc) {
        // The first RPC is small, so an unresponsive device times out long before a commit would.
        Duration rpcTimeout = firstRpcSent ? timeout : Collections.min(List.of(timeout, FIRST_RPC_TIMEOUT));
        firstRpcSent = true;
        var busyRetryPolicy = RetryPolicy.<T>builder()
                .handleIf(failure -> errorClassifier.hasCategory(failure, ErrorCategory.BUSY))
                .withBackoff(retryDelay, retryDelay.multipliedBy(1 << MAX_BUSY_RETRIES))
                .withMaxRetries(MAX_BUSY_RETRIES)
                .build();
        var transientRetryPolicy = RetryPolicy.<T>builder()
                .handleIf(failure -> errorClassifier.hasCategory(failure, ErrorCategory.TRANSIENT))
                .withDelay(retryDelay)
                .withMaxRetries(1)
                .build();
        try {
            return Failsafe.with(transientRetryPolicy)
                    .compose(busyRetryPolicy)
                    .get(() -> rpc.apply(stub.withDeadlineAfter(rpcTimeout)));
        } catch (StatusRuntimeException e) {
            throw errorClassifier.toDeviceException(operation, e.getStatus(), rpcTimeout);
        }
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
