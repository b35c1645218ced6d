package dev.configtranslator.simulator.gnmi;

import dev.configtranslator.model.error.EnvironmentException;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The gRPC server of one simulated device. */
public final class SimulatorServer implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 256 << 20;

    private final SimulatedDevice device;
    private final Server server;
    private final int port;

    /**
     * Starts the server, without TLS if {@code certificate} is null. The last of {@code interceptors} is invoked first.
     */
    public SimulatorServer(
            SimulatedDevice device,
            InetSocketAddress address,
            @Nullable SelfSignedCertificate certificate,
            ServerInterceptor... interceptors) {
        this.device = device;
        try {
            var credentials =
                    certificate == null ? InsecureServerCredentials.create() : createTlsCredentials(certificate);
            server = NettyServerBuilder.forAddress(address, credentials)
                    .maxInboundMessageSize(MAX_REQUEST_BYTES)
                    .addService(ServerInterceptors.intercept(new GnmiService(device), interceptors))
                    .build()
                    .start();
            port = server.getPort();
        } catch (IOException e) {
            throw new EnvironmentException(
                    device.getHostname() + " cannot listen on " + address.getHostString() + ":" + address.getPort(), e);
        }
    }

    private static ServerCredentials createTlsCredentials(SelfSignedCertificate certificate) throws IOException {
        var builder = TlsServerCredentials.newBuilder()
                .keyManager(
                        certificate.certificate().toFile(), certificate.key().toFile());
        return (certificate.clientCa() == null
                        ? builder
                        : builder.trustManager(certificate.clientCa().toFile())
                                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE))
                .build();
    }

    public SimulatedDevice getDevice() {
        return device;
    }

    public int getPort() {
        return port;
    }

    @Override
    public void close() {
        try {
            server.shutdownNow().awaitTermination();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
