package dev.configtranslator.simulator.gnmi;

import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.util.Map;

/** Requires the username and password on every call, with or without TLS. */
public final class AuthenticationInterceptor implements ServerInterceptor {
    private final Map<Metadata.Key<String>, String> expectedHeaders;

    public AuthenticationInterceptor(String username, String password) {
        expectedHeaders = Map.of(
                Metadata.Key.of("username", Metadata.ASCII_STRING_MARSHALLER), username,
                Metadata.Key.of("password", Metadata.ASCII_STRING_MARSHALLER), password);
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        if (expectedHeaders.entrySet().stream()
                .allMatch(header -> header.getValue().equals(headers.get(header.getKey())))) {
            return next.startCall(call, headers);
        }
        call.close(Status.UNAUTHENTICATED.withDescription("Authentication failed"), new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
