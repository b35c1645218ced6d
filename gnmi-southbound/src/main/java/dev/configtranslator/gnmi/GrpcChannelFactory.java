package dev.configtranslator.gnmi;

import dev.configtranslator.device.api.DeviceCredentials;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConnectionProfile;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Function;

/**
 * Opens a gRPC channel to a device. TLS is verified unless the connection profile disables that, and there is no
 * fallback to plaintext.
 */
final class GrpcChannelFactory {
    private static final int MAX_REPLY_BYTES = 512 << 20;
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

    private GrpcChannelFactory() {}

    static ManagedChannel openChannel(DeviceEndpoint endpoint, DeviceCredentials credentials) {
        ConnectionProfile profile = endpoint.profile();
        try {
            var builder = NettyChannelBuilder.forAddress(
                            endpoint.host(), profile.port(), createChannelCredentials(endpoint, credentials))
                    // A proxy that is configured for Git must not receive device traffic.
                    .proxyDetector(_ -> null)
                    .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
                    .maxInboundMessageSize(MAX_REPLY_BYTES)
                    .disableServiceConfigLookUp()
                    .disableRetry()
                    .directExecutor();
            return (profile.serverName().isEmpty() ? builder : builder.overrideAuthority(profile.serverName())).build();
        } catch (IOException | IllegalArgumentException e) {
            throw new DeviceException(
                    DeviceException.Kind.SETUP,
                    "cannot set up the connection with the files of " + endpoint.secretName() + ": "
                            + MessageFormatter.describeRootCause(e));
        }
    }

    private static ChannelCredentials createChannelCredentials(DeviceEndpoint endpoint, DeviceCredentials credentials)
            throws IOException {
        if (endpoint.profile().insecure()) {
            return InsecureChannelCredentials.create();
        }
        var tlsBuilder = TlsChannelCredentials.newBuilder();
        Function<String, Optional<InputStream>> openSecretFile =
                key -> credentials.readBytes(endpoint.secretName(), key).map(ByteArrayInputStream::new);
        Optional<InputStream> caCertificate = openSecretFile.apply("ca");
        if (endpoint.profile().skipVerify()) {
            tlsBuilder.trustManager(InsecureTrustManagerFactory.INSTANCE.getTrustManagers());
        } else if (caCertificate.isPresent()) {
            tlsBuilder.trustManager(caCertificate.get());
        }
        Optional<InputStream> certificate = openSecretFile.apply("cert");
        if (certificate.isPresent()) {
            tlsBuilder.keyManager(
                    certificate.get(),
                    openSecretFile
                            .apply("key")
                            .orElseThrow(() -> new IOException("the Secret contains cert but not key")));
        }
        return tlsBuilder.build();
    }
}
