package dev.configtranslator.cli.option;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.Durations;
import java.time.Duration;
import picocli.CommandLine;

/** Parses a positive duration such as 500ms, 30s, 5m or 1h. A number without a unit is in seconds. */
public final class DurationConverter implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        return Durations.parse(text)
                .filter(Duration::isPositive)
                .orElseThrow(() -> new CommandLine.TypeConversionException(
                        MessageFormatter.quoteText(text) + " is not " + Durations.FORMAT_DESCRIPTION));
    }
}
