package dev.configtranslator.core.claim;

import com.google.common.base.Splitter;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.net.IpPrefix;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values of a Pool resource, as ranges of numbers.
 *
 * @param perDevice whether a value claimed on some devices is still free on the others
 * @param prefixFormat a prefix with the address family and length of the values; null for a pool of integers
 */
public record Pool(
        boolean perDevice, List<Range> ranges, @Nullable IpPrefix prefixFormat) {
    private static final List<String> VALUE_TYPES = List.of("integers", "addresses", "prefixes");
    private static final Pattern INTEGER = Pattern.compile("0|[1-9][0-9]{0,14}");
    private static final Splitter RANGE_SPLITTER =
            Splitter.onPattern("-|\u2013|\\.\\.").trimResults();

    /** A range that includes both bounds. */
    public record Range(BigInteger first, BigInteger last) {}

    public static boolean isPool(Manifest resource) {
        return resource.hasGroupAndKind(Manifest.DOMAIN, "Pool");
    }

    public static Pool of(Mapping spec) {
        spec.rejectUnknownKeys("a Pool's spec", Set.of("integers", "addresses", "prefixes", "length", "scope"));
        String scope = spec.getText("scope", "global");
        if (!scope.equals("global") && !scope.equals("router")) {
            throw spec.createInvalidValueError("scope", "global or router");
        }
        List<String> presentTypes = VALUE_TYPES.stream()
                .filter(valueType -> spec.get(valueType) != null)
                .toList();
        if (presentTypes.size() != 1 || presentTypes.contains("prefixes") == (spec.get("length") == null)) {
            throw new InputException(
                    spec.line(), "a Pool has exactly one of integers, addresses, and prefixes with their length");
        }
        String valueType = presentTypes.getFirst();
        var ranges = new ArrayList<Range>();
        var prefixFormats = new HashSet<IpPrefix>();
        for (DocumentNode item : DocumentNodes.toItemList(spec.getRequired(valueType))) {
            try {
                String text = item.asText("an item of " + valueType);
                ranges.add(
                        switch (valueType) {
                            case "integers" -> parseRange(text, Pool::parseInteger);
                            case "addresses" -> parseAddressRange(text, prefixFormats);
                            default -> parsePrefixRange(IpPrefix.parse(text), spec, prefixFormats);
                        });
            } catch (InputException e) {
                throw new InputException(e.getLine() > 0 ? e.getLine() : item.line(), e.getMessage(), e.getReason());
            }
        }
        if (ranges.isEmpty() || prefixFormats.size() > 1) {
            throw new InputException(
                    spec.getRequired(valueType).line(),
                    valueType + (ranges.isEmpty() ? " is empty" : " mixes IPv4 and IPv6"));
        }
        ranges.sort(Comparator.comparing(Range::first));
        return new Pool(
                scope.equals("router"), ranges, prefixFormats.stream().findAny().orElse(null));
    }

    private static BigInteger parseInteger(String text) {
        if (!INTEGER.matcher(text).matches()) {
            throw new InputException(MessageFormatter.quoteText(text)
                    + " is not a non-negative integer of up to 15 digits; write a range as 100-199");
        }
        return new BigInteger(text);
    }

    private static Range parseRange(String text, Function<String, BigInteger> boundParser) {
        List<BigInteger> bounds =
                RANGE_SPLITTER.splitToStream(text).map(boundParser).toList();
        if (bounds.size() > 2 || bounds.getFirst().compareTo(bounds.getLast()) > 0) {
            throw new InputException(
                    MessageFormatter.quoteText(text) + " is not a range from a lower value to a higher one");
        }
        return new Range(bounds.getFirst(), bounds.getLast());
    }

    private static Range parseAddressRange(String text, Set<IpPrefix> prefixFormats) {
        Function<String, IpPrefix> prefixParser = prefixText -> {
            IpPrefix prefix = IpPrefix.parse(prefixText);
            prefixFormats.add(new IpPrefix(prefix.width(), BigInteger.ZERO, prefix.width()));
            return prefix;
        };
        if (!text.contains("/")) {
            return parseRange(text, bound -> prefixParser.apply(bound).firstAddress());
        }
        // Exclude the network address and, in IPv4, the broadcast address, unless the subnet has at most two addresses.
        IpPrefix subnet = prefixParser.apply(text);
        BigInteger reservedCount = subnet.width() - subnet.length() > 1 ? BigInteger.ONE : BigInteger.ZERO;
        return new Range(
                subnet.firstAddress().add(reservedCount),
                subnet.isIpv4() ? subnet.getLastAddress().subtract(reservedCount) : subnet.getLastAddress());
    }

    private static Range parsePrefixRange(IpPrefix block, Mapping spec, Set<IpPrefix> prefixFormats) {
        prefixFormats.add(
                new IpPrefix(block.width(), BigInteger.ZERO, spec.getInt("length", block.length(), block.width())));
        return new Range(block.firstAddress(), block.getLastAddress());
    }

    /** Returns the lowest number in the pool above {@code number}, or null if there is none. */
    public @Nullable BigInteger findNextNumber(BigInteger number) {
        BigInteger step = prefixFormat == null ? BigInteger.ONE : prefixFormat.getAddressCount();
        BigInteger next = number.add(step).subtract(number.mod(step));
        return ranges.stream()
                .filter(range -> range.last().compareTo(next) >= 0)
                .map(range -> range.first().max(next))
                .findFirst()
                .orElse(null);
    }

    public String formatValue(BigInteger number) {
        return prefixFormat == null
                ? number.toString()
                : new IpPrefix(prefixFormat.width(), number, prefixFormat.length()).toString();
    }

    public boolean contains(String value) {
        IpPrefix prefix = IpPrefix.tryParse(value);
        BigInteger number = prefix != null
                ? prefix.firstAddress()
                : INTEGER.matcher(value).matches() ? new BigInteger(value) : null;
        return number != null
                && number.equals(findNextNumber(number.subtract(BigInteger.ONE)))
                && formatValue(number).equals(value);
    }
}
