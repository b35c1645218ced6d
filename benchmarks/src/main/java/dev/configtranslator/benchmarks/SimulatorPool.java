package dev.configtranslator.benchmarks;

import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.starter.Starter;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.gnmiproto.gNMIGrpc;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.reconciler.pipeline.BoundedExecutor;
import dev.configtranslator.simulator.datastore.ConfigDatastore;
import dev.configtranslator.simulator.gnmi.AuthenticationInterceptor;
import dev.configtranslator.simulator.gnmi.Fabric;
import dev.configtranslator.simulator.gnmi.SelfSignedCertificate;
import dev.configtranslator.simulator.gnmi.SimulatedDevice;
import dev.configtranslator.simulator.gnmi.SimulatorServer;
import io.grpc.ChannelCredentials;
import io.grpc.ForwardingServerCallListener;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** In-process simulated devices with TLS, each of which records the requests that it receives. */
final class SimulatorPool implements AutoCloseable {
    private static final String USERNAME_AND_PASSWORD = "benchmark";

    private final List<SimulatorServer> servers = new ArrayList<>();
    private final List<List<Object>> requestsByDevice = new ArrayList<>();
    private final AtomicLong lastSetNanos = new AtomicLong();
    private final Path credentialsDirectory;
    private final SelfSignedCertificate certificate;

    SimulatorPool(BenchmarkEnvironment environment, int deviceCount) throws IOException {
        credentialsDirectory = environment.createDirectory("credentials");
        certificate = SelfSignedCertificate.loadOrCreate(environment.createDirectory("tls"));
        ProcessRunner.writeFile(
                credentialsDirectory.resolve("cisco-cred/ca"), Files.readString(certificate.certificate()));
        var fabric = new Fabric();
        Schema schema = new SchemaCache(environment.createDirectory("cache"), ApplicationFactory.getDefaultPlatform())
                .loadSchema(Starter.readYangFiles());
        for (int deviceIndex = 0; deviceIndex < deviceCount; deviceIndex++) {
            requestsByDevice.add(Collections.synchronizedList(new ArrayList<>()));
            servers.add(new SimulatorServer(
                    fabric.addDevice(new SimulatedDevice(ServiceGenerator.getDeviceName(deviceIndex), schema, null)),
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                    certificate,
                    createRecordingInterceptor(requestsByDevice.getLast()),
                    new AuthenticationInterceptor(USERNAME_AND_PASSWORD, USERNAME_AND_PASSWORD)));
        }
        resetDevices();
    }

    private ServerInterceptor createRecordingInterceptor(List<Object> recordedRequests) {
        return new ServerInterceptor() {
            @Override
            public <Q, A> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
                return new ForwardingServerCallListener.SimpleForwardingServerCallListener<>(
                        next.startCall(call, headers)) {
                    private boolean isSet;

                    @Override
                    public void onMessage(Q request) {
                        recordedRequests.add(request);
                        isSet = request instanceof Gnmi.SetRequest;
                        super.onMessage(request);
                    }

                    @Override
                    public void onHalfClose() {
                        super.onHalfClose();
                        lastSetNanos.accumulateAndGet(isSet ? System.nanoTime() : Long.MIN_VALUE, Math::max);
                    }
                };
            }
        };
    }

    /**
     * Creates repositories with {@code serviceCount} services that are translated but not yet applied to the devices.
     */
    RepositoryFixture createFixture(BenchmarkEnvironment environment, int serviceCount)
            throws IOException, InterruptedException {
        var fixture = new RepositoryFixture(
                environment,
                servers.size(),
                false,
                deviceIndex -> servers.get(deviceIndex).getPort());
        fixture.addServices(serviceCount);
        fixture.runFirstTranslation(fixture.createLauncher());
        return fixture;
    }

    /** Creates a launcher with the devices' credentials and YANG schema, and a 1 GB heap. */
    CliLauncher createLauncher(RepositoryFixture fixture, BenchmarkEnvironment environment) {
        return fixture.createLauncher()
                .withVariable("CREDENTIALS_DIR", credentialsDirectory)
                .withVariable("GNMI_USERNAME", USERNAME_AND_PASSWORD)
                .withVariable("GNMI_PASSWORD", USERNAME_AND_PASSWORD)
                .withVariable("YANG_PATH", environment.getLauncherPath().resolveSibling("examples/yang"))
                .withHeap("1g");
    }

    SimulatedDevice getDevice(int deviceIndex) {
        return servers.get(deviceIndex).getDevice();
    }

    /** Returns the {@link System#nanoTime} at which the last Set request was processed. */
    long getLastSetNanos() {
        return lastSetNanos.get();
    }

    /** Returns and clears the recorded requests of each device. */
    List<List<Object>> drainRequests() {
        List<List<Object>> snapshot =
                requestsByDevice.stream().<List<Object>>map(List::copyOf).toList();
        requestsByDevice.forEach(List::clear);
        return snapshot;
    }

    /** Deletes all configuration of each device except its loopback. */
    void resetDevices() {
        for (int deviceIndex = 0; deviceIndex < servers.size(); deviceIndex++) {
            SimulatedDevice device = servers.get(deviceIndex).getDevice();
            device.commitConfig(_ -> ConfigDatastore.createEmpty(device.getSchema()));
            device.setLoopback(ServiceGenerator.getLoopbackAddress(deviceIndex));
        }
    }

    /** Sends each device its recorded requests over a new connection, and discards the responses. */
    void replayRequests(List<List<Object>> recordedRequests, int parallelism) throws IOException {
        ChannelCredentials tls = TlsChannelCredentials.newBuilder()
                .trustManager(certificate.certificate().toFile())
                .build();
        var credentialHeaders = new Metadata();
        List.of("username", "password")
                .forEach(key -> credentialHeaders.put(
                        Metadata.Key.of(key, Metadata.ASCII_STRING_MARSHALLER), USERNAME_AND_PASSWORD));
        BoundedExecutor.map(
                parallelism, IntStream.range(0, recordedRequests.size()).boxed().toList(), deviceIndex -> {
                    ManagedChannel channel = Grpc.newChannelBuilderForAddress(
                                    "127.0.0.1", servers.get(deviceIndex).getPort(), tls)
                            .proxyDetector(_ -> null)
                            .overrideAuthority(SelfSignedCertificate.SERVER_NAME)
                            .maxInboundMessageSize(Integer.MAX_VALUE)
                            .directExecutor()
                            .build();
                    var stub = gNMIGrpc.newBlockingStub(channel)
                            .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(credentialHeaders));
                    recordedRequests.get(deviceIndex).forEach(request -> sendRequest(stub, request));
                    return channel.shutdownNow();
                });
    }

    private static void sendRequest(gNMIGrpc.gNMIBlockingStub stub, Object request) {
        try {
            Objects.requireNonNull(
                    request instanceof Gnmi.SetRequest set ? stub.set(set) : stub.get((Gnmi.GetRequest) request));
        } catch (StatusRuntimeException e) {
            if (e.getStatus().getCode() != Status.Code.NOT_FOUND || request instanceof Gnmi.SetRequest) {
                throw e;
            }
        }
    }

    @Override
    public void close() {
        servers.forEach(SimulatorServer::close);
    }
}
