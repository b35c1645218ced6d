package dev.configtranslator.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import java.security.MessageDigest;
import java.util.List;

/** Verifies a secret in an HTTP Authorization header. */
public final class AuthorizationHeader {
    private AuthorizationHeader() {}

    /**
     * Returns whether {@code header} contains {@code secret} as a bearer token, or as the Basic password of any user.
     */
    public static boolean containsSecret(String header, String secret) {
        List<String> tokens = Splitter.on(' ').limit(2).trimResults().splitToList(header);
        String scheme = Ascii.toLowerCase(tokens.getFirst());
        String credentials = tokens.getLast();
        if (scheme.equals("basic") && BaseEncoding.base64().canDecode(credentials)) {
            String userAndPassword = new String(BaseEncoding.base64().decode(credentials), UTF_8);
            credentials = userAndPassword.substring(userAndPassword.indexOf(':') + 1);
        }
        return (scheme.equals("bearer") || scheme.equals("basic")) && equalsInConstantTime(secret, credentials);
    }

    static boolean equalsInConstantTime(String expected, String actual) {
        return MessageDigest.isEqual(expected.getBytes(UTF_8), actual.getBytes(UTF_8));
    }
}
