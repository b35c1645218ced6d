package dev.configtranslator.git.transport;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import jdk.net.ExtendedSocketOptions;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.BasePackFetchConnection;
import org.eclipse.jgit.transport.BasePackPushConnection;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PackTransport;
import org.eclipse.jgit.transport.PacketLineOut;
import org.eclipse.jgit.transport.PushConnection;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.TcpTransport;
import org.eclipse.jgit.transport.URIish;

/**
 * The git:// protocol. JGit's implementation does not expose its socket, which must close on thread interrupt and use
 * TCP_QUICKACK: {@code git daemon} delays every second short write until the ACK arrives, which otherwise takes 40 ms.
 */
final class GitProtocolTransport extends TcpTransport implements PackTransport {
    private static final int DEFAULT_PORT = 9418;

    private final SocketChannel channel = SocketChannel.open();

    GitProtocolTransport(Repository cache, URIish uri) throws IOException {
        super(cache, uri);
    }

    @Override
    public FetchConnection openFetch() throws TransportException {
        return openFetch(List.of());
    }

    @Override
    public FetchConnection openFetch(Collection<RefSpec> specs, String... patterns) throws TransportException {
        return new BasePackFetchConnection(this) {
            {
                connectToService("git-upload-pack", "\0version=2\0", this::init);
                if (!readAdvertisedRefs()) {
                    lsRefs(specs, patterns);
                }
            }
        };
    }

    @Override
    public PushConnection openPush() throws TransportException {
        return new BasePackPushConnection(this) {
            {
                connectToService("git-receive-pack", "", this::init);
                readAdvertisedRefs();
            }
        };
    }

    private void connectToService(
            String service, String extraParameters, BiConsumer<InputStream, OutputStream> streamConsumer)
            throws TransportException {
        int port = uri.getPort() > 0 ? uri.getPort() : DEFAULT_PORT;
        try {
            Socket socket = channel.socket();
            socket.connect(
                    new InetSocketAddress(InetAddress.getAllByName(uri.getHost())[0], port), getTimeout() * 1000);
            socket.setTcpNoDelay(true);
            var out = new BufferedOutputStream(socket.getOutputStream(), 1 << 16);
            new PacketLineOut(out)
                    .writeString(service + " " + uri.getPath() + "\0host=" + uri.getHost()
                            + (port == DEFAULT_PORT ? "" : ":" + port) + "\0" + extraParameters);
            out.flush();
            socket.setSoTimeout(getTimeout() * 1000);
            // The socket now enforces the read timeout, so JGit needs no timer thread.
            setTimeout(0);
            streamConsumer.accept(new BufferedInputStream(withQuickAck(socket.getInputStream()), 1 << 16), out);
        } catch (IOException e) {
            throw new TransportException(uri, e.getMessage(), e);
        }
    }

    private InputStream withQuickAck(InputStream socketInput) {
        boolean supportsQuickAck = channel.supportedOptions().contains(ExtendedSocketOptions.TCP_QUICKACK);
        return new FilterInputStream(socketInput) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (supportsQuickAck) {
                    channel.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
                }
                return super.read(buffer, offset, length);
            }
        };
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
