package dev.configtranslator.daemon.http;

import com.google.common.base.Strings;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.InstantSource;

/** Handles {@code POST /webhook}. A delivery only triggers a fetch: its payload is untrusted and is never parsed. */
public final class WebhookHandler implements Handler {
    private final WebhookVerifier verifier;
    private final boolean unauthenticated;
    private final Runnable trigger;
    private final MeterRegistry meterRegistry;
    private final InstantSource clock;

    public WebhookHandler(String secret, Runnable trigger, MeterRegistry meterRegistry, InstantSource clock) {
        this.clock = clock;
        this.verifier = new WebhookVerifier(secret);
        this.unauthenticated = secret.isEmpty();
        this.trigger = trigger;
        this.meterRegistry = meterRegistry;
    }

    boolean isUnauthenticated() {
        return unauthenticated;
    }

    @Override
    public void handle(Context request) throws IOException {
        WebhookVerifier.VerificationResult result = request.req().getContentLengthLong()
                        > WebhookVerifier.MAX_BODY_BYTES
                ? WebhookVerifier.VerificationResult.TOO_LARGE
                : verifier.verifyDelivery(
                        name -> Strings.nullToEmpty(request.header(name)), request.bodyInputStream(), clock.instant());
        meterRegistry
                .counter("config_translator.webhooks", "outcome", result.getStoredName())
                .increment();
        switch (result) {
            case ACCEPTED -> {
                trigger.run();
                request.status(HttpStatus.ACCEPTED).result("accepted\n");
            }
            case UNAUTHORIZED ->
                request.status(HttpStatus.UNAUTHORIZED).result("the signature or token is missing or invalid\n");
            case TOO_LARGE ->
                request.status(HttpStatus.CONTENT_TOO_LARGE)
                        .result("the body is larger than " + (WebhookVerifier.MAX_BODY_BYTES >> 20) + " MB\n");
        }
    }
}
