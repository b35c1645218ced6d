package dev.configtranslator.daemon.web;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.net.InetAddresses;
import dev.configtranslator.daemon.http.AuthorizationHeader;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.stream.Stream;

/**
 * Controls access to the web view and the API. If a token is configured, requests must present it; otherwise only
 * direct loopback requests are allowed.
 */
final class AccessFilter {
    private final String token;
    private final boolean loopback;

    AccessFilter(String token, boolean loopback) {
        this.token = token;
        this.loopback = loopback;
    }

    /** Throws {@link ApiException} unless {@code request} is authorized. */
    void checkAccess(Context request) {
        if (!token.isEmpty()) {
            if (!AuthorizationHeader.containsSecret(Strings.nullToEmpty(request.header(Header.AUTHORIZATION)), token)) {
                request.header(Header.WWW_AUTHENTICATE, "Basic realm=\"config-translator\", charset=\"UTF-8\"");
                throw new ApiException(
                        HttpStatus.UNAUTHORIZED,
                        "unauthorized",
                        "send VIEW_TOKEN as a bearer token or as the Basic authentication password");
            }
        } else if (!loopback || !isDirectLoopbackRequest(request)) {
            throw new ApiException(
                    HttpStatus.FORBIDDEN,
                    "forbidden",
                    "VIEW_TOKEN must be set for non-loopback access to the web view and its API");
        }
    }

    /**
     * Returns false for a request forwarded by a proxy (such as one set up for the webhook) and for a non-loopback Host
     * header (DNS rebinding).
     */
    private static boolean isDirectLoopbackRequest(Context request) {
        String host = Ascii.toLowerCase(request.req().getServerName());
        return Stream.of("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")
                        .allMatch(header -> request.header(header) == null)
                && (host.equals("localhost")
                        || (InetAddresses.isUriInetAddress(host)
                                && InetAddresses.forUriString(host).isLoopbackAddress()));
    }
}
