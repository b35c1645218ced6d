package dev.configtranslator.model.net;

import com.google.common.net.InetAddresses;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An IPv4 or IPv6 prefix. An address is a prefix of full length.
 *
 * @param width 32 or 128
 */
public record IpPrefix(int width, BigInteger firstAddress, int length) {
    private static final Pattern PREFIX_PATTERN = Pattern.compile("([0-9A-Fa-f.:]{2,45})(?:/(0|[1-9][0-9]{0,2}))?");
    private static final int IPV4_WIDTH = 32;
    private static final int IPV6_WIDTH = 128;

    /**
     * Returns null if {@code text} is not an address or a prefix. Throws {@link InputException} if it has host bits
     * set.
     */
    public static @Nullable IpPrefix tryParse(String text) {
        Matcher matcher = PREFIX_PATTERN.matcher(text);
        if (!matcher.matches() || !InetAddresses.isInetAddress(matcher.group(1))) {
            return null;
        }
        InetAddress address = InetAddresses.forString(matcher.group(1));
        int width = address.getAddress().length * Byte.SIZE;
        int length = matcher.group(2) == null ? width : Integer.parseInt(matcher.group(2));
        if (length > width) {
            return null;
        }
        BigInteger number = InetAddresses.toBigInteger(address);
        var prefix = new IpPrefix(width, number.shiftRight(width - length).shiftLeft(width - length), length);
        if (!prefix.firstAddress.equals(number)) {
            throw new InputException(MessageFormatter.quoteText(text) + " has host bits set; the prefix is " + prefix)
                    .withReason(ReasonCode.INVALID_PREFIX, text);
        }
        return prefix;
    }

    public static IpPrefix parse(String text) {
        IpPrefix prefix = tryParse(text);
        if (prefix == null) {
            throw new InputException(
                            MessageFormatter.quoteText(text) + " is not an IP address or prefix, such as 192.0.2.0/30")
                    .withReason(ReasonCode.INVALID_PREFIX, text);
        }
        return prefix;
    }

    public boolean isIpv4() {
        return width == IPV4_WIDTH;
    }

    public BigInteger getAddressCount() {
        return BigInteger.ONE.shiftLeft(width - length);
    }

    public BigInteger getLastAddress() {
        return firstAddress.add(getAddressCount()).subtract(BigInteger.ONE);
    }

    public String getHostAddress(long offset) {
        if (offset < 0 || getAddressCount().compareTo(BigInteger.valueOf(offset)) <= 0) {
            throw new InputException(this + " has no address at offset " + offset)
                    .withReason(ReasonCode.INVALID_PREFIX, this, offset);
        }
        return formatAddress(firstAddress.add(BigInteger.valueOf(offset)));
    }

    public String getNetmask() {
        return formatAddress(BigInteger.ONE.shiftLeft(width).subtract(getAddressCount()));
    }

    /**
     * Returns the IP version followed by the prefix bits, so that the result starts with that of every enclosing
     * prefix.
     */
    public String toBitString() {
        return (isIpv4() ? "4" : "6") + firstAddress.setBit(width).toString(2).substring(1, length + 1);
    }

    private String formatAddress(BigInteger number) {
        return InetAddresses.toAddrString(
                width == IPV6_WIDTH
                        ? InetAddresses.fromIPv6BigInteger(number)
                        : InetAddresses.fromIPv4BigInteger(number));
    }

    @Override
    public String toString() {
        return formatAddress(firstAddress) + (length == width ? "" : "/" + length);
    }
}
