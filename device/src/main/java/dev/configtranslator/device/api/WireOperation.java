package dev.configtranslator.device.api;

import dev.configtranslator.model.error.MessageFormatter;
import java.util.Optional;

/**
 * One operation of a transaction in the notation of its protocol, for display.
 *
 * @param value JSON; empty for a delete
 */
public record WireOperation(String verb, String path, Optional<String> value) {

    @Override
    public String toString() {
        return MessageFormatter.toSingleLine(verb + " " + path + " " + value.orElse(""));
    }
}
