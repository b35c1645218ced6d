package dev.configtranslator.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.BaseEncoding;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Longs;
import dev.configtranslator.model.format.StoredEnum;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Authenticates a webhook delivery with the shared secret, using the scheme of the Git server that sent it. */
final class WebhookVerifier {
    /** GitHub's payload limit, the largest among the supported Git servers. */
    static final int MAX_BODY_BYTES = 25 << 20;

    private static final int MAX_FORM_BYTES = 1 << 20;
    private static final Duration TIMESTAMP_TOLERANCE = Duration.ofMinutes(5);
    private static final String SIGNING_KEY_PREFIX = "whsec_";

    /** Maps each header that contains an HMAC-SHA256 of the body to the prefix of its hex digest. */
    private static final Map<String, String> SIGNATURE_PREFIXES = Map.of(
            "X-Hub-Signature-256",
            "sha256=",
            "X-Hub-Signature",
            "sha256=",
            "X-Gitea-Signature",
            "",
            "X-Forgejo-Signature",
            "");

    private final byte[] secretBytes;
    private final String secretText;

    enum VerificationResult implements StoredEnum {
        ACCEPTED("accepted"),
        UNAUTHORIZED("unauthorized"),
        TOO_LARGE("too_large");

        private final String storedName;

        VerificationResult(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    /** If {@code secretText} is empty, every delivery is authorized. */
    WebhookVerifier(String secretText) {
        this.secretText = secretText;
        secretBytes = secretText.getBytes(UTF_8);
    }

    /**
     * {@code headers} must return the empty string for an absent header. The body is streamed, so memory use does not
     * depend on its size.
     */
    VerificationResult verifyDelivery(UnaryOperator<String> headers, InputStream body, Instant now) throws IOException {
        if (secretText.isEmpty() || containsSecret(headers)) {
            return copyBody(body, OutputStream.nullOutputStream())
                    ? VerificationResult.ACCEPTED
                    : VerificationResult.TOO_LARGE;
        }
        if (secretText.startsWith(SIGNING_KEY_PREFIX)
                && !headers.apply("webhook-signature").isEmpty()) {
            return verifyGitLabSignature(headers, body, now);
        }
        if (SIGNATURE_PREFIXES.keySet().stream()
                .allMatch(header -> headers.apply(header).isEmpty())) {
            return VerificationResult.UNAUTHORIZED;
        }
        boolean isFormEncoded = headers.apply("Content-Type").startsWith("application/x-www-form-urlencoded");
        byte[] bodyPrefix = body.readNBytes(isFormEncoded ? MAX_FORM_BYTES : 0);
        var mac = new HashingOutputStream(Hashing.hmacSha256(secretBytes), OutputStream.nullOutputStream());
        if (!copyBody(new SequenceInputStream(new ByteArrayInputStream(bodyPrefix), body), mac)) {
            return VerificationResult.TOO_LARGE;
        }
        return hasMatchingSignature(headers, mac.hash().toString()) || hasMatchingFormSignature(headers, bodyPrefix)
                ? VerificationResult.ACCEPTED
                : VerificationResult.UNAUTHORIZED;
    }

    private boolean containsSecret(UnaryOperator<String> headers) {
        return AuthorizationHeader.equalsInConstantTime(secretText, headers.apply("X-Gitlab-Token"))
                || AuthorizationHeader.containsSecret(headers.apply("Authorization"), secretText);
    }

    private static boolean hasMatchingSignature(UnaryOperator<String> headers, String hexDigest) {
        return SIGNATURE_PREFIXES.entrySet().stream()
                .anyMatch(header -> AuthorizationHeader.equalsInConstantTime(
                        header.getValue() + hexDigest, Ascii.toLowerCase(headers.apply(header.getKey()))));
    }

    /** For a form-encoded delivery, Gitea signs the {@code payload} field instead of the body. */
    private boolean hasMatchingFormSignature(UnaryOperator<String> headers, byte[] formBody) {
        String fieldPrefix = "payload=";
        String encodedForm = new String(formBody, UTF_8);
        try {
            return encodedForm.startsWith(fieldPrefix)
                    && hasMatchingSignature(
                            headers,
                            Hashing.hmacSha256(secretBytes)
                                    .hashString(
                                            URLDecoder.decode(encodedForm.substring(fieldPrefix.length()), UTF_8),
                                            UTF_8)
                                    .toString());
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private VerificationResult verifyGitLabSignature(UnaryOperator<String> headers, InputStream body, Instant now)
            throws IOException {
        String key = secretText.substring(SIGNING_KEY_PREFIX.length());
        Long timestamp = Longs.tryParse(headers.apply("webhook-timestamp"));
        if (key.isEmpty()
                || !BaseEncoding.base64().canDecode(key)
                || timestamp == null
                || timestamp < 0
                || Math.abs(now.getEpochSecond() - timestamp) > TIMESTAMP_TOLERANCE.toSeconds()) {
            return VerificationResult.UNAUTHORIZED;
        }
        var mac = new HashingOutputStream(
                Hashing.hmacSha256(BaseEncoding.base64().decode(key)), OutputStream.nullOutputStream());
        mac.write((headers.apply("webhook-id") + "." + timestamp + ".").getBytes(UTF_8));
        if (!copyBody(body, mac)) {
            return VerificationResult.TOO_LARGE;
        }
        String expected = "v1," + BaseEncoding.base64().encode(mac.hash().asBytes());
        return Splitter.on(' ')
                        .splitToStream(headers.apply("webhook-signature"))
                        .anyMatch(actual -> AuthorizationHeader.equalsInConstantTime(expected, actual))
                ? VerificationResult.ACCEPTED
                : VerificationResult.UNAUTHORIZED;
    }

    /** Returns false if {@code body} exceeds {@code MAX_BODY_BYTES}. */
    private static boolean copyBody(InputStream body, OutputStream output) throws IOException {
        return ByteStreams.limit(body, MAX_BODY_BYTES + 1L).transferTo(output) <= MAX_BODY_BYTES;
    }
}
