package dev.configtranslator.core.claim;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.net.IpPrefix;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** An exclusive reservation by one service. {@link #serialize} returns its stored form. */
public sealed interface Claim {
    /** The device name of an identifier that is claimed for the whole fleet. */
    String ALL_DEVICES = "*";

    String serialize();

    String device();

    /** Returns the value as it appears in the resource, which is used to find its line. */
    String getSourceValue();

    /** Returns the reason of a conflict over this claim. Its keys are the claimed value, then its scope. */
    default Reason toConflictReason() {
        Reason reason = Reason.of(ReasonCode.CLAIM_CONFLICT, getSourceValue());
        return switch (this) {
            case Port port -> reason.withKeys(port.device());
            case Vlan vlan -> reason.withKeys(vlan.port().name(), device());
            case Bandwidth bandwidth -> reason.withKeys(bandwidth.port().name(), device());
            case Id id -> reason.withKeys(id.name(), device().equals(ALL_DEVICES) ? null : device());
        };
    }

    /** A whole port, which conflicts with every other claim on that port. */
    record Port(String device, String name) implements Claim {
        @Override
        public String serialize() {
            return "port " + device + " " + name;
        }

        @Override
        public String getSourceValue() {
            return name;
        }

        @Override
        public String toString() {
            return "port " + name + " of " + device;
        }
    }

    /** One VLAN on a port. */
    record Vlan(Port port, long number) implements Claim {
        @Override
        public String device() {
            return port.device();
        }

        @Override
        public String serialize() {
            return port.serialize() + " vlan " + number;
        }

        @Override
        public String getSourceValue() {
            return Long.toString(number);
        }

        @Override
        public String toString() {
            return "VLAN " + number + " on " + port;
        }
    }

    /** Part of a port's bandwidth, in Mbit/s. */
    record Bandwidth(Port port, long amount) implements Claim {
        @Override
        public String device() {
            return port.device();
        }

        @Override
        public String serialize() {
            return port.serialize() + " share " + amount;
        }

        @Override
        public String getSourceValue() {
            return Long.toString(amount);
        }

        @Override
        public String toString() {
            return amount + " Mbit/s on " + port;
        }
    }

    /**
     * A {@code value} in the identifier space {@code name}, which is also the name of its Pool. IP prefixes conflict if
     * they overlap.
     */
    record Id(String name, String value, String device) implements Claim {
        private static final Pattern VALID_VALUE = Pattern.compile("[^\\s\\p{Cntrl}\\p{Z}]{1,200}");
        private static final Pattern DIGITS = Pattern.compile("\\+?[0-9]+");

        /** Returns the canonical form of {@code text}, so that another notation of a claimed value still conflicts. */
        public static String canonicalize(String text) {
            if (!VALID_VALUE.matcher(text).matches()) {
                throw new InputException(MessageFormatter.quoteText(text)
                                + " cannot be claimed: it must be 1 to 200 characters without spaces")
                        .withReason(ReasonCode.INVALID_NAME, text);
            }
            if (DIGITS.matcher(text).matches()) {
                return new BigInteger(text).toString();
            }
            return Objects.toString(IpPrefix.tryParse(text), text);
        }

        /** Returns empty if {@code value} is not an IP address or prefix. */
        public Optional<IpPrefix> findPrefix() {
            return value.indexOf('.') < 0 && value.indexOf(':') < 0
                    ? Optional.empty()
                    : Optional.ofNullable(IpPrefix.tryParse(value));
        }

        @Override
        public String serialize() {
            return "id " + name + " " + value + " " + device;
        }

        @Override
        public String getSourceValue() {
            return value;
        }

        @Override
        public String toString() {
            return name + " " + value + (device.equals(ALL_DEVICES) ? "" : " on " + device);
        }
    }

    static List<Claim> createIds(String name, String value, List<String> devices) {
        return devices.stream()
                .<Claim>map(device -> new Id(name, value, device))
                .toList();
    }

    /** Parses the result of {@link #serialize}. Throws {@link InputException} for any other text. */
    static Claim parse(String text) {
        List<String> tokens = Splitter.on(' ').splitToList(text);
        Long number = tokens.size() == 5 ? Longs.tryParse(tokens.get(4)) : null;
        Claim claim = null;
        if (tokens.size() == 3) {
            claim = new Port(tokens.get(1), tokens.get(2));
        } else if (tokens.size() == 4) {
            claim = new Id(tokens.get(1), tokens.get(2), tokens.get(3));
        } else if (number != null && number > 0) {
            var port = new Port(tokens.get(1), tokens.get(2));
            claim = tokens.get(3).equals("vlan") ? new Vlan(port, number) : new Bandwidth(port, number);
        }
        // The comparison checks the keywords.
        if (claim == null || tokens.contains("") || !claim.serialize().equals(text)) {
            throw new InputException(MessageFormatter.quoteText(text) + " is not a claim");
        }
        return claim;
    }
}
