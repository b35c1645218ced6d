package dev.configtranslator.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.configtranslator.daemon.http.WebhookVerifier.VerificationResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WebhookVerifierTest {
    // GitHub's published test vector.
    private static final String SECRET = "It's a Secret to Everybody";
    private static final String BODY = "Hello, World!";
    private static final String DIGEST = "757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";
    private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);

    private static VerificationResult verifyDelivery(String secret, String body, Map<String, String> headers)
            throws IOException {
        return new WebhookVerifier(secret)
                .verifyDelivery(
                        name -> headers.getOrDefault(name, ""), new ByteArrayInputStream(body.getBytes(UTF_8)), NOW);
    }

    static Stream<Arguments> provideAuthenticationHeaders() {
        return Stream.of(
                Arguments.of("X-Hub-Signature-256", "sha256=" + DIGEST),
                Arguments.of("X-Hub-Signature", "sha256=" + DIGEST),
                Arguments.of("X-Gitea-Signature", DIGEST),
                Arguments.of("X-Forgejo-Signature", DIGEST),
                Arguments.of("X-Gitlab-Token", SECRET),
                Arguments.of("Authorization", "Bearer " + SECRET),
                Arguments.of(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("hook:" + SECRET).getBytes(UTF_8))));
    }

    @ParameterizedTest
    @MethodSource("provideAuthenticationHeaders")
    void acceptsAuthenticationHeaderOnlyWithMatchingSecret(String header, String value) throws IOException {
        assertThat(verifyDelivery(SECRET, BODY, Map.of(header, value))).isEqualTo(VerificationResult.ACCEPTED);
        assertThat(verifyDelivery("another", BODY, Map.of(header, value))).isEqualTo(VerificationResult.UNAUTHORIZED);
        assertThat(verifyDelivery(SECRET, "x".repeat(WebhookVerifier.MAX_BODY_BYTES + 1), Map.of(header, value)))
                .isEqualTo(VerificationResult.TOO_LARGE);
    }

    @Test
    void rejectsMissingSignatureOrModifiedBody() throws IOException {
        assertThat(verifyDelivery(SECRET, BODY, Map.of())).isEqualTo(VerificationResult.UNAUTHORIZED);
        assertThat(verifyDelivery(SECRET, BODY + " ", Map.of("X-Gitea-Signature", DIGEST)))
                .isEqualTo(VerificationResult.UNAUTHORIZED);
    }

    @Test
    void verifiesGiteaSignatureOfFormPayloadField() throws IOException {
        Map<String, String> headers =
                Map.of("X-Gitea-Signature", DIGEST, "Content-Type", "application/x-www-form-urlencoded");

        assertThat(verifyDelivery(SECRET, "payload=Hello%2C+World%21", headers)).isEqualTo(VerificationResult.ACCEPTED);
        assertThat(verifyDelivery(SECRET, "payload=%zz", headers)).isEqualTo(VerificationResult.UNAUTHORIZED);
    }

    @ParameterizedTest
    @CsvSource({"0, ACCEPTED", "299, ACCEPTED", "301, UNAUTHORIZED", "-301, UNAUTHORIZED"})
    void acceptsGitLabSignatureOnlyWithinFiveMinutes(int ageSeconds, VerificationResult expectedResult)
            throws IOException {
        byte[] key = "signing key".getBytes(UTF_8);
        long timestamp = NOW.getEpochSecond() - ageSeconds;
        String signature = Base64.getEncoder()
                .encodeToString(Hashing.hmacSha256(key)
                        .hashString("id1." + timestamp + "." + BODY, UTF_8)
                        .asBytes());
        Map<String, String> headers = Map.of(
                "webhook-id",
                "id1",
                "webhook-timestamp",
                Long.toString(timestamp),
                "webhook-signature",
                "v1,other v1," + signature);

        assertThat(verifyDelivery("whsec_" + Base64.getEncoder().encodeToString(key), BODY, headers))
                .isEqualTo(expectedResult);
    }
}
