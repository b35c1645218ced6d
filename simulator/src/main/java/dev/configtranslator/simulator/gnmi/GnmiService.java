package dev.configtranslator.simulator.gnmi;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.gnmiproto.gNMIGrpc;
import dev.configtranslator.model.error.EnvironmentException;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The gNMI service of one device. */
final class GnmiService extends gNMIGrpc.gNMIImplBase {
    /** The IOS XR default limit on concurrent requests per user. The simulator has one user. */
    private static final int MAX_CONCURRENT_REQUESTS = 10;

    private final SimulatedDevice device;
    private final AtomicInteger callCount = new AtomicInteger();
    private final AtomicInteger setCount = new AtomicInteger();
    private final Semaphore requestPermits = new Semaphore(MAX_CONCURRENT_REQUESTS);

    GnmiService(SimulatedDevice device) {
        this.device = device;
    }

    static long getTimestampNanos() {
        return TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    }

    @Override
    public void capabilities(Gnmi.CapabilityRequest request, StreamObserver<Gnmi.CapabilityResponse> responseObserver) {
        handleCall(responseObserver, () -> {
            var response = Gnmi.CapabilityResponse.newBuilder()
                    .addSupportedEncodings(Gnmi.Encoding.JSON_IETF)
                    .setGNMIVersion("0.8.0");
            device.getSchema()
                    .revisions()
                    .forEach((module, revision) -> response.addSupportedModels(Gnmi.ModelData.newBuilder()
                            .setName(module)
                            .setOrganization(module.startsWith("Cisco-") ? "Cisco Systems, Inc." : "")
                            .setVersion(revision)));
            return response.build();
        });
    }

    @Override
    public void get(Gnmi.GetRequest request, StreamObserver<Gnmi.GetResponse> responseObserver) {
        handleCall(responseObserver, () -> new GetHandler(device).handleRequest(request));
    }

    @Override
    public void set(Gnmi.SetRequest request, StreamObserver<Gnmi.SetResponse> responseObserver) {
        handleCall(responseObserver, () -> {
            int setIndex = setCount.getAndIncrement();
            if (device.hasQuirk(Quirk.TRANSIENT_ERRORS) && setIndex % 2 == 0) {
                throw Status.INTERNAL
                        .withDescription(
                                setIndex % 4 == 0
                                        ? "gNMI commit-request: lock-denied"
                                        : "'YANG framework' detected the 'fatal' condition 'Operation failed'")
                        .asRuntimeException();
            }
            return new SetHandler(device).handleRequest(request);
        });
    }

    private <T> void handleCall(StreamObserver<T> responseObserver, Supplier<T> handler) {
        if (device.hasQuirk(Quirk.SLOW)) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
        }
        if ((device.hasQuirk(Quirk.REQUEST_LIMIT) && callCount.getAndIncrement() % 2 == 0)
                || !requestPermits.tryAcquire()) {
            responseObserver.onError(Status.RESOURCE_EXHAUSTED
                    .withDescription("exceeded requests limit")
                    .asRuntimeException());
            return;
        }
        try {
            responseObserver.onNext(handler.get());
            responseObserver.onCompleted();
        } catch (StatusRuntimeException e) {
            responseObserver.onError(e);
        } catch (EnvironmentException e) {
            responseObserver.onError(Status.INTERNAL
                    .withDescription("gNMI commit-request: operation-failed: " + e.getMessage())
                    .asRuntimeException());
        } finally {
            requestPermits.release();
        }
    }
}
