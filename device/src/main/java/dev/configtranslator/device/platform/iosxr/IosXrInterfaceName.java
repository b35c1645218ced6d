package dev.configtranslator.device.platform.iosxr;

import com.google.common.base.Ascii;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An interface name in the full IOS XR form. An unknown type is kept as written. */
record IosXrInterfaceName(String type, String number) {
    private static final Pattern NAME_PATTERN =
            Pattern.compile("([A-Za-z][A-Za-z_-]{0,39}) ?([0-9][A-Za-z0-9/:_-]{0,39})(\\.[0-9]+)?");
    private static final Pattern NUMBER_PATTERN = Pattern.compile("(?i)[0-9]+(/(RP|RSP|CPU)?[0-9]+)*");
    private static final Pattern LEADING_ZEROS = Pattern.compile("(?<![0-9])0+(?=[0-9])");

    /** Speeds in Mbit/s; 0 if the type does not determine the speed. */
    private static final Map<String, Integer> SPEEDS_BY_TYPE = Map.ofEntries(
            Map.entry("FastEthernet", 100),
            Map.entry("GigabitEthernet", 1_000),
            Map.entry("TenGigE", 10_000),
            Map.entry("TwentyFiveGigE", 25_000),
            Map.entry("FortyGigE", 40_000),
            Map.entry("FiftyGigE", 50_000),
            Map.entry("HundredGigE", 100_000),
            Map.entry("TwoHundredGigE", 200_000),
            Map.entry("FourHundredGigE", 400_000),
            Map.entry("EightHundredGigE", 800_000),
            Map.entry("Bundle-Ether", 0),
            Map.entry("PW-Ether", 0),
            Map.entry("BVI", 0),
            Map.entry("Loopback", 0),
            Map.entry("MgmtEth", 0));

    /** Abbreviations that are not a unique prefix of a full type name. */
    private static final Map<String, String> ALIASES = Map.of(
            "ge", "GigabitEthernet",
            "gige", "GigabitEthernet",
            "tengigabitethernet", "TenGigE",
            "tf", "TwentyFiveGigE",
            "fo", "FortyGigE",
            "th", "TwoHundredGigE",
            "fh", "FourHundredGigE",
            "eh", "EightHundredGigE",
            "be", "Bundle-Ether",
            "pe", "PW-Ether");

    static IosXrInterfaceName parse(String text) {
        Matcher matcher = NAME_PATTERN.matcher(text.strip());
        if (!matcher.matches()) {
            throw new InputException(MessageFormatter.quoteText(text)
                            + " is not the name of a port, such as GigabitEthernet0/0/0/2")
                    .withReason(ReasonCode.INVALID_INTERFACE, text);
        }
        if (matcher.group(3) != null) {
            throw new InputException(MessageFormatter.quoteText(text) + " is a subinterface; name its port, without "
                            + matcher.group(3))
                    .withReason(ReasonCode.INVALID_INTERFACE, text);
        }
        String type =
                SPEEDS_BY_TYPE.containsKey(matcher.group(1)) ? matcher.group(1) : expandType(matcher.group(1), text);
        if (SPEEDS_BY_TYPE.containsKey(type)
                && !NUMBER_PATTERN.matcher(matcher.group(2)).matches()) {
            throw new InputException(MessageFormatter.quoteText(text) + " has no port's number, such as 0/0/0/2")
                    .withReason(ReasonCode.INVALID_INTERFACE, text);
        }
        return new IosXrInterfaceName(
                type, Ascii.toUpperCase(LEADING_ZEROS.matcher(matcher.group(2)).replaceAll("")));
    }

    private static String expandType(String inputType, String interfaceName) {
        String lowerCaseType = Ascii.toLowerCase(inputType);
        List<String> matchingTypes = ALIASES.containsKey(lowerCaseType)
                ? List.of(ALIASES.get(lowerCaseType))
                : SPEEDS_BY_TYPE.keySet().stream()
                        .filter(fullType -> Ascii.toLowerCase(fullType).startsWith(lowerCaseType))
                        .sorted()
                        .toList();
        if (matchingTypes.size() > 1) {
            throw new InputException(MessageFormatter.quoteText(interfaceName) + " is ambiguous; its type may be "
                            + MessageFormatter.formatTruncatedList(matchingTypes))
                    .withReason(ReasonCode.INVALID_INTERFACE, interfaceName);
        }
        // A misspelled type would be treated as a different interface and bypass the claims on the intended one.
        Optional<String> closestType = (inputType.length() > 5
                        ? MessageFormatter.findClosestName(inputType, SPEEDS_BY_TYPE.keySet())
                        : Optional.<String>empty())
                .or(() -> SPEEDS_BY_TYPE.keySet().stream()
                        .filter(fullType -> fullType.regionMatches(true, 0, inputType, 0, 3))
                        .min(Comparator.naturalOrder()));
        if (matchingTypes.isEmpty() && closestType.isPresent()) {
            throw new InputException(MessageFormatter.quoteText(interfaceName)
                            + " has no known type of port; did you mean " + closestType.get() + "?")
                    .withReason(ReasonCode.INVALID_INTERFACE, interfaceName);
        }
        return matchingTypes.isEmpty() ? inputType : matchingTypes.getFirst();
    }

    OptionalInt getSpeedMbps() {
        int speed = SPEEDS_BY_TYPE.getOrDefault(type, 0);
        return speed == 0 ? OptionalInt.empty() : OptionalInt.of(speed);
    }

    @Override
    public String toString() {
        return type + number;
    }
}
