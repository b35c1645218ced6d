package dev.configtranslator.git.transport;

import com.google.common.base.Splitter;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.eclipse.jgit.transport.http.JDKHttpConnectionFactory;
import org.jspecify.annotations.Nullable;

/** Creates JGit HTTP connections with one remote's CA and proxy instead of the JVM-wide settings. */
final class GitHttpConnectionFactory {
    private static final int DEFAULT_PROXY_PORT = 1080;

    private final TransportSettings settings;
    private final @Nullable SSLSocketFactory sslSocketFactory;
    private final Map<String, Authenticator> proxyAuthenticators = new ConcurrentHashMap<>();

    GitHttpConnectionFactory(TransportSettings settings) {
        this.settings = settings;
        Path caFile = settings.caFile();
        sslSocketFactory = caFile == null ? null : createSslSocketFactory(caFile);
        // By default the JDK disables Basic proxy authentication for the CONNECT request that HTTPS requires.
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    private static SSLSocketFactory createSslSocketFactory(Path caFile) {
        try (InputStream certificates = Files.newInputStream(caFile)) {
            KeyStore trustStore = KeyStore.getInstance(KeyStore.getDefaultType());
            trustStore.load(null, null);
            for (var certificate : CertificateFactory.getInstance("X.509").generateCertificates(certificates)) {
                trustStore.setCertificateEntry("ca" + trustStore.size(), certificate);
            }
            var trustManagerFactory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trustManagerFactory.init(trustStore);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trustManagerFactory.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new SettingException("GIT_CA_FILE: cannot read certificates from " + caFile + ": "
                    + MessageFormatter.describeRootCause(e));
        }
    }

    HttpConnectionFactory createFactory(Consumer<HttpURLConnection> connectionListener) {
        return new HttpConnectionFactory() {
            @Override
            public HttpConnection create(URL url) throws IOException {
                // JGit does not expose its connection, so it can be configured only in the URL's stream handler.
                return new JDKHttpConnectionFactory().create(URL.of(URI.create(url.toString()), new URLStreamHandler() {
                    @Override
                    protected URLConnection openConnection(URL ignoredUrl) throws IOException {
                        HttpURLConnection connection = openHttpConnection(url);
                        connectionListener.accept(connection);
                        return connection;
                    }
                }));
            }

            @Override
            public HttpConnection create(URL url, Proxy ignored) throws IOException {
                return create(url);
            }
        };
    }

    private HttpURLConnection openHttpConnection(URL url) throws IOException {
        Optional<URI> proxy = settings.findProxy(
                url.getProtocol(), url.getHost(), url.getPort() < 0 ? url.getDefaultPort() : url.getPort());
        var connection = (HttpURLConnection)
                url.openConnection(proxy.map(GitHttpConnectionFactory::toProxy).orElse(Proxy.NO_PROXY));
        proxy.map(URI::getUserInfo)
                .ifPresent(userInfo -> connection.setAuthenticator(proxyAuthenticators.computeIfAbsent(
                        userInfo, GitHttpConnectionFactory::createProxyAuthenticator)));
        if (sslSocketFactory != null && connection instanceof HttpsURLConnection httpsConnection) {
            httpsConnection.setSSLSocketFactory(sslSocketFactory);
        }
        return connection;
    }

    private static Proxy toProxy(URI uri) {
        return new Proxy(
                uri.getScheme().equals("http") ? Proxy.Type.HTTP : Proxy.Type.SOCKS,
                new InetSocketAddress(uri.getHost(), uri.getPort() < 0 ? DEFAULT_PROXY_PORT : uri.getPort()));
    }

    private static Authenticator createProxyAuthenticator(String userInfo) {
        List<String> parts = Splitter.on(':').limit(2).splitToList(userInfo);
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY
                        ? new PasswordAuthentication(
                                parts.getFirst(), parts.getLast().toCharArray())
                        : null;
            }
        };
    }
}
