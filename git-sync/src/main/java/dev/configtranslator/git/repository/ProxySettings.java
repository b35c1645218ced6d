package dev.configtranslator.git.repository;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.configtranslator.model.error.SettingException;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The standard proxy environment variables. They are applied per Git connection, so they never affect gNMI. */
public final class ProxySettings {
    private final Map<String, String> environment;

    public ProxySettings(Map<String, String> environment) {
        this.environment = environment;
    }

    Optional<URI> findProxy(String scheme, String host, int port) {
        String proxy = findVariable(scheme + "_proxy")
                .or(() -> findVariable("all_proxy"))
                .orElse("");
        boolean isExempt = Splitter.on(CharMatcher.anyOf(", "))
                .omitEmptyStrings()
                .splitToStream(findVariable("no_proxy").orElse(""))
                .anyMatch(rule -> matchesNoProxyRule(
                        Ascii.toLowerCase(rule),
                        HostAndPort.fromString(Ascii.toLowerCase(host)).getHost(),
                        port));
        if (proxy.isEmpty() || isExempt) {
            return Optional.empty();
        }
        try {
            var uri = new URI(proxy.contains("://") ? proxy : "http://" + proxy).parseServerAuthority();
            if (uri.getHost() != null
                    && (uri.getScheme().equals("http") || uri.getScheme().startsWith("socks5"))) {
                return Optional.of(uri);
            }
            throw new URISyntaxException("", "unsupported");
        } catch (URISyntaxException _) {
            // The value may contain a password, so the message omits it.
            throw new SettingException(
                    "the proxy for " + scheme + " must be http://[user:password@]host:port or socks5://host:port");
        }
    }

    private Optional<String> findVariable(String name) {
        return Stream.of(name, Ascii.toUpperCase(name))
                .map(key -> environment.getOrDefault(key, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private static boolean matchesNoProxyRule(String rule, String host, int port) {
        if (rule.equals("*")) {
            return true;
        }
        if (rule.contains("/")) {
            IPAddress subnet = new IPAddressString(rule).getAddress();
            return subnet != null
                    && InetAddresses.isInetAddress(host)
                    && subnet.toPrefixBlock().contains(new IPAddressString(host).getAddress());
        }
        String domain = CharMatcher.anyOf("*.").trimLeadingFrom(rule);
        return Stream.of(host, host + ":" + port).anyMatch(name -> name.equals(domain) || name.endsWith("." + domain));
    }
}
