package dev.configtranslator.device.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.configtranslator.model.yang.SecretRef;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.function.Supplier;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * Computes the versions of secrets, which is deliberately slow, and caches them without their plaintext. Thread-safe.
 */
public final class SecretVersionCache {
    // A version is stored in Git, so a brute-force search for the secret must be slow.
    private static final int PBKDF2_ITERATIONS = 600_000;
    private static final int VERSION_BITS = 64;
    private static final int MAX_ENTRY_COUNT = 100_000;
    private static final int HMAC_KEY_BYTES = 32;

    // Created on first use, because most commands resolve no secret.
    private final Supplier<Cache<HashCode, String>> versionsByDigest = Suppliers.memoize(
            () -> Caffeine.newBuilder().maximumSize(MAX_ENTRY_COUNT).build());
    private final Supplier<HashFunction> digestFunction = Suppliers.memoize(SecretVersionCache::createRandomHmac);

    String getVersion(String name, String plaintext) {
        HashCode digest = digestFunction
                .get()
                .newHasher()
                .putInt(name.length())
                .putUnencodedChars(name)
                .putUnencodedChars(plaintext)
                .hash();
        return versionsByDigest.get().get(digest, _ -> computeVersion(name, plaintext));
    }

    private static HashFunction createRandomHmac() {
        byte[] key = new byte[HMAC_KEY_BYTES];
        new SecureRandom().nextBytes(key);
        return Hashing.hmacSha256(key);
    }

    private static String computeVersion(String name, String plaintext) {
        try {
            var spec = new PBEKeySpec(
                    plaintext.toCharArray(), (SecretRef.KEY + name).getBytes(UTF_8), PBKDF2_ITERATIONS, VERSION_BITS);
            return HexFormat.of()
                    .formatHex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                            .generateSecret(spec)
                            .getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
