package dev.configtranslator.cli;

import io.grpc.EquivalentAddressGroup;
import io.grpc.NameResolver;
import io.grpc.NameResolverProvider;
import io.grpc.NameResolverRegistry;
import io.grpc.Status;
import io.grpc.StatusOr;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * Redirects this JVM's gRPC channels until it is closed, so that a stored {@code host:port} needs no fixed TCP port.
 * An authority that is not a key of {@code portsByAuthority} is unreachable, and no connection to it is attempted.
 */
final class RedirectingResolverProvider extends NameResolverProvider implements AutoCloseable {
    private static final int HIGHEST_PRIORITY = 10;

    private final Map<String, Integer> portsByAuthority;

    private RedirectingResolverProvider(Map<String, Integer> portsByAuthority) {
        this.portsByAuthority = Map.copyOf(portsByAuthority);
    }

    /** The values of {@code portsByAuthority} are ports on 127.0.0.1. */
    static RedirectingResolverProvider registerRedirects(Map<String, Integer> portsByAuthority) {
        var provider = new RedirectingResolverProvider(portsByAuthority);
        NameResolverRegistry.getDefaultRegistry().register(provider);
        return provider;
    }

    @Override
    public NameResolver newNameResolver(URI target, NameResolver.Args arguments) {
        String authority = target.getPath().substring(1);
        return new NameResolver() {
            @Override
            public String getServiceAuthority() {
                return authority;
            }

            @Override
            public void start(Listener2 listener) {
                Integer port = portsByAuthority.get(authority);
                if (port == null) {
                    listener.onError(Status.UNAVAILABLE.withDescription("no redirect for " + authority));
                    return;
                }
                var address = new EquivalentAddressGroup(new InetSocketAddress("127.0.0.1", port));
                listener.onResult(ResolutionResult.newBuilder()
                        .setAddressesOrError(StatusOr.fromValue(List.of(address)))
                        .build());
            }

            @Override
            public void shutdown() {}
        };
    }

    @Override
    public String getDefaultScheme() {
        return "dns";
    }

    @Override
    protected boolean isAvailable() {
        return true;
    }

    @Override
    protected int priority() {
        return HIGHEST_PRIORITY;
    }

    @Override
    public void close() {
        NameResolverRegistry.getDefaultRegistry().deregister(this);
    }
}
