package dev.configtranslator.cli.option;

import dev.configtranslator.model.format.StoredEnum;
import picocli.CommandLine.Option;

/** The {@code --output} option, which selects the format of a command's result. */
public final class OutputOption {

    /** The formats that every result supports. */
    public enum Format implements StoredEnum {
        TEXT("TEXT"),
        JSON("JSON");
        private final String storedName;

        Format(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
        /** Picocli parses and completes the values of an enum by this text. */
        @Override
        public String toString() {
            return storedName;
        }
    }

    @Option(names = "--output", paramLabel = "FORMAT", description = "text or json. [$OUTPUT_FORMAT]")
    Format format = Format.TEXT;

    public boolean isJson() {
        return format == Format.JSON;
    }
}
