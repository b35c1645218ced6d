package dev.configtranslator.model.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;

/**
 * Converts arbitrary text to a valid Kubernetes name. A valid name is returned unchanged; any other gets a hash suffix
 * to avoid collisions.
 */
public final class DnsNames {
    private static final int MAX_LABEL_LENGTH = 63;
    private static final int MAX_SUBDOMAIN_LENGTH = 253;
    private static final int DIGEST_LENGTH = 10;
    private static final CharMatcher ALPHANUMERIC =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9'));

    private DnsNames() {}

    public static boolean isLabel(String text) {
        return text.length() <= MAX_LABEL_LENGTH && hasLabelSyntax(text);
    }

    private static boolean hasLabelSyntax(String text) {
        return !text.isEmpty()
                && !text.startsWith("-")
                && !text.endsWith("-")
                && ALPHANUMERIC.or(CharMatcher.is('-')).matchesAllOf(text);
    }

    /** Converts {@code text} to a DNS label, as required for a namespace or a label value. */
    public static String toLabel(String text) {
        return isLabel(text) ? text : toUniqueLabel(text, text);
    }

    /** Converts {@code text} to a DNS subdomain, as required for an object name. */
    public static String toSubdomain(String text) {
        return text.length() <= MAX_SUBDOMAIN_LENGTH
                        && Splitter.on('.').splitToStream(text).allMatch(DnsNames::hasLabelSyntax)
                ? text
                : toUniqueLabel(text, text);
    }

    /** Returns a DNS label that consists of the sanitized {@code text} and a digest of {@code identity}. */
    public static String toUniqueLabel(String text, String identity) {
        String sanitizedText = ALPHANUMERIC.negate().trimAndCollapseFrom(Ascii.toLowerCase(text), '-');
        return CharMatcher.is('-')
                .trimLeadingFrom(Ascii.truncate(sanitizedText, MAX_LABEL_LENGTH - DIGEST_LENGTH - 1, "") + "-"
                        + computeDigest(identity));
    }

    public static String computeDigest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, DIGEST_LENGTH);
    }
}
