package dev.configtranslator.git.transport;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.SimpleTimeLimiter;
import com.google.common.util.concurrent.TimeLimiter;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;
import org.eclipse.jgit.internal.JGitText;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.CredentialItem;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.UsernamePasswordCredentialsProvider;
import org.eclipse.jgit.transport.sshd.SshdSessionFactory;

/** Runs transport operations on one remote with a timeout, and converts failures to user-facing messages. */
public final class TransportExecutor {
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

    // Platform threads, because the virtual thread poller delays JVM exit by 300 ms.
    private static final TimeLimiter TIME_LIMITER = SimpleTimeLimiter.create(
            Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().factory()));

    private final String remoteName;
    private final URIish uri;
    private final TransportSettings settings;
    private final Supplier<GitHttpConnectionFactory> httpConnectionFactory;
    private final Supplier<SshdSessionFactory> sshSessionFactory;

    /** Work on one open transport. */
    public interface TransportOperation<T> {
        T run(Transport transport) throws IOException;
    }

    /** {@code remoteName} identifies the remote in error messages. {@code uri} has no host for a local repository. */
    public TransportExecutor(String remoteName, URIish uri, TransportSettings settings) {
        this.remoteName = remoteName;
        this.uri = uri;
        this.settings = settings;
        httpConnectionFactory = Suppliers.memoize(() -> new GitHttpConnectionFactory(settings));
        sshSessionFactory = Suppliers.memoize(() -> GitSshSessionFactory.of(settings));
    }

    /**
     * Runs {@code operation} on a new transport. {@code errorPrefix} starts the error message, for example "cannot
     * fetch".
     *
     * @throws FilterUnsupportedException if {@code operation} sets a filter that the server does not support
     * @throws IOException if {@code cache} is corrupt or cannot be written
     * @throws EnvironmentException if the remote or the network fails
     */
    public <T> T executeOperation(Repository cache, String errorPrefix, TransportOperation<T> operation)
            throws IOException {
        Duration timeout = settings.timeout();
        var openConnections = new ConcurrentLinkedQueue<HttpURLConnection>();
        try {
            return TIME_LIMITER.callWithTimeout(
                    () -> {
                        try (Transport transport = openTransport(cache, openConnections::add)) {
                            return operation.run(transport);
                        }
                    },
                    timeout);
        } catch (TimeoutException _) {
            // HTTP connections ignore the interrupt that aborts other transports, and disconnect() blocks on a pending
            // read.
            openConnections.forEach(connection -> Thread.startVirtualThread(connection::disconnect));
            throw new EnvironmentException(
                    errorPrefix + " " + remoteName + ": timed out after " + timeout.toSeconds() + " s (GIT_TIMEOUT)");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new EnvironmentException(errorPrefix + " " + remoteName + ": interrupted");
        } catch (ExecutionException | UncheckedExecutionException e) {
            throw translateFailure(errorPrefix, requireNonNull(e.getCause()));
        }
    }

    private Transport openTransport(Repository cache, Consumer<HttpURLConnection> connectionListener)
            throws IOException {
        // Transport's static initializer initializes its subclasses, so a thread that starts with a subclass can
        // deadlock with one that starts with Transport.
        Reflection.initialize(Transport.class);
        Transport transport =
                "git".equals(uri.getScheme()) ? new GitProtocolTransport(cache, uri) : Transport.open(cache, uri);
        transport.setTimeout(uri.isRemote() ? (int) IDLE_TIMEOUT.toSeconds() : 0);
        transport.setTagOpt(TagOpt.NO_TAGS);
        if (transport instanceof SshTransport sshTransport) {
            sshTransport.setSshSessionFactory(sshSessionFactory.get());
        } else if (transport instanceof TransportHttp httpTransport) {
            httpTransport.setHttpConnectionFactory(httpConnectionFactory.get().createFactory(connectionListener));
            if (!settings.username().isEmpty() || !settings.password().isEmpty()) {
                // Git hosts accept a token as the password of any user. Preemptive authentication saves a round trip
                // per call.
                String username = settings.username().isEmpty() ? "git" : settings.username();
                httpTransport.setCredentialsProvider(
                        new UsernamePasswordCredentialsProvider(username, settings.password()) {
                            @Override
                            public boolean get(URIish requestUri, CredentialItem... items) {
                                return supports(items) && super.get(requestUri, items);
                            }
                        });
                httpTransport.setPreemptiveBasicAuthentication(
                        username, settings.password().isEmpty() ? "x-oauth-basic" : settings.password());
            }
        }
        return transport;
    }

    /** Returns the exception for a failure of the remote, and throws any other failure. */
    private RuntimeException translateFailure(String errorPrefix, Throwable failure) throws IOException {
        List<Throwable> causalChain = Throwables.getCausalChain(failure);
        for (Throwable cause : causalChain) {
            if (cause instanceof SettingException || cause instanceof EnvironmentException) {
                return (RuntimeException) cause;
            }
            if (cause instanceof MissingObjectException
                    || cause instanceof CorruptObjectException
                    || cause instanceof FileSystemException) {
                throw (IOException) cause;
            }
            // JGit has no exception type for this case.
            if (String.valueOf(cause.getMessage()).contains(JGitText.get().filterRequiresCapability)) {
                throw new FilterUnsupportedException(remoteName);
            }
        }
        // The failure is not attached as the cause, because its messages may contain credentials.
        var exception = new EnvironmentException(errorPrefix + " " + remoteName + ": "
                + settings.maskCredentials(describeFailure(failure, causalChain)));
        exception.setStackTrace(failure.getStackTrace());
        return exception;
    }

    private String describeFailure(Throwable failure, List<Throwable> causalChain) {
        String chainText = causalChain.stream().map(Throwable::toString).collect(Collectors.joining(" "));
        String rootMessage = MessageFormatter.describeRootCause(failure).replace(uri + ": ", "");
        if (chainText.contains("CredentialsProvider")
                || chainText.contains("not authorized")
                || chainText.contains("not permitted")) {
            return "the credentials were rejected; check GIT_USERNAME, GIT_PASSWORD and their permissions on the repository";
        } else if (chainText.contains("Server key did not validate")) {
            return "its SSH host key is unknown or has changed; add the correct key to GIT_KNOWN_HOSTS_FILE or ~/.ssh/known_hosts";
        } else if (chainText.contains("Cannot log in")) {
            return "no SSH key was accepted; check GIT_SSH_KEY_FILE and GIT_SSH_PASSPHRASE";
        } else if (chainText.contains("SSLHandshakeException")) {
            return "TLS failed (" + rootMessage + "); for a private CA, set GIT_CA_FILE";
        } else if (chainText.contains("UnknownHostException")) {
            return "the host name " + rootMessage + " is unknown";
        } else if (failure instanceof NoRemoteRepositoryException) {
            return "the repository does not exist, or the credentials lack read access (" + rootMessage + ")";
        }
        return Ascii.toLowerCase(chainText).contains("timed out")
                ? "no data received for " + IDLE_TIMEOUT.toSeconds() + " s"
                : rootMessage;
    }
}
