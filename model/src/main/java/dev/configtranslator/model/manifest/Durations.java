package dev.configtranslator.model.manifest;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses durations such as 500ms, 30s, 5m or 1h. A number without a unit is in seconds. */
public final class Durations {
    public static final String FORMAT_DESCRIPTION = "a duration such as 500ms, 30s, 5m or 1h";
    private static final Pattern DURATION_PATTERN = Pattern.compile("([0-9]{1,9}) ?(ms|s|m|h|)");

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        Matcher matcher = DURATION_PATTERN.matcher(text.strip());
        if (!matcher.matches()) {
            return Optional.empty();
        }
        long amount = Long.parseLong(matcher.group(1));
        return Optional.of(
                switch (matcher.group(2)) {
                    case "ms" -> Duration.ofMillis(amount);
                    case "m" -> Duration.ofMinutes(amount);
                    case "h" -> Duration.ofHours(amount);
                    default -> Duration.ofSeconds(amount);
                });
    }
}
