package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static dev.configtranslator.fixtures.Unchecked.callUnchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Forwards connections to one loopback port, either as a TLS terminator with a self-signed certificate or as an HTTP
 * proxy that requires Basic authentication.
 */
final class TcpProxy implements AutoCloseable {
    final List<String> requestLines = new CopyOnWriteArrayList<>();

    private final ServerSocket listener;

    private TcpProxy(ServerSocket listener, int targetPort, String proxyCredentials) {
        this.listener = listener;
        Thread.ofVirtual().start(() -> {
            while (!listener.isClosed()) {
                callIgnoringErrors(() -> {
                    Socket client = listener.accept();
                    return Thread.ofVirtual()
                            .start(() ->
                                    callIgnoringErrors(() -> forwardConnection(client, targetPort, proxyCredentials)));
                });
            }
        });
    }

    /** Starts a TLS terminator for {@code targetPort}, and writes its certificate to {@code certificateFile}. */
    static TcpProxy startTlsTerminator(int targetPort, Path certificateFile) {
        return callUnchecked(() -> {
            String keytool =
                    Path.of(System.getProperty("java.home"), "bin/keytool").toString();
            List<String> keytoolCommand =
                    List.of(keytool, "-keystore", certificateFile + ".p12", "-storepass", "changeit", "-alias", "git");
            runProcess(Stream.concat(
                            keytoolCommand.stream(),
                            Stream.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=git", "-ext", "san=ip:127.0.0.1"))
                    .toList());
            runProcess(Stream.concat(
                            keytoolCommand.stream(),
                            Stream.of("-exportcert", "-rfc", "-file", certificateFile.toString()))
                    .toList());
            var keyManagerFactory = KeyManagerFactory.getInstance("PKIX");
            keyManagerFactory.init(
                    KeyStore.getInstance(new File(certificateFile + ".p12"), "changeit".toCharArray()),
                    "changeit".toCharArray());
            var context = SSLContext.getInstance("TLS");
            context.init(keyManagerFactory.getKeyManagers(), null, null);
            return new TcpProxy(
                    context.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress()),
                    targetPort,
                    null);
        });
    }

    static TcpProxy startHttpProxy(int targetPort, String credentials) {
        return callUnchecked(
                () -> new TcpProxy(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()), targetPort, credentials));
    }

    int getPort() {
        return listener.getLocalPort();
    }

    private long forwardConnection(Socket client, int targetPort, String proxyCredentials) throws IOException {
        try (client;
                var server = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
            if (proxyCredentials != null && !authenticateClient(client, proxyCredentials)) {
                return 0;
            }
            Thread.ofVirtual()
                    .start(() -> callIgnoringErrors(() -> {
                        try (client) {
                            return server.getInputStream().transferTo(client.getOutputStream());
                        }
                    }));
            return client.getInputStream().transferTo(server.getOutputStream());
        }
    }

    private boolean authenticateClient(Socket client, String credentials) throws IOException {
        var requestHead = new StringBuilder();
        for (int nextByte = client.getInputStream().read();
                nextByte >= 0 && !requestHead.append((char) nextByte).toString().endsWith("\r\n\r\n"); ) {
            nextByte = client.getInputStream().read();
        }
        requestLines.add(requestHead.toString().lines().findFirst().orElse(""));
        boolean authenticated =
                requestHead.indexOf(Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8))) >= 0;
        String response = authenticated
                ? "200 OK\r\n"
                : "407 Login\r\nProxy-Authenticate: Basic realm=\"proxy\"\r\nConnection: close\r\nContent-Length: 0\r\n";
        client.getOutputStream().write(("HTTP/1.1 " + response + "\r\n").getBytes(UTF_8));
        return authenticated;
    }

    /** Ignores exceptions, because the client under test reports a broken connection. */
    private static Optional<Object> callIgnoringErrors(Callable<Object> callable) {
        try {
            return Optional.of(callable.call());
        } catch (Exception _) {
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
