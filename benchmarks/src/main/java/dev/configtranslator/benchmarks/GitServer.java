package dev.configtranslator.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.git.repository.GitConnectionSettings;
import dev.configtranslator.git.repository.Remote;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/** A {@code git daemon} on the loopback interface, used by both the baseline and the translator. */
final class GitServer implements AutoCloseable {
    private static final int START_ATTEMPTS = 100;

    private final Path directory;
    private final int port;
    private final Process daemon;

    GitServer(Path directory) throws IOException, InterruptedException {
        this.directory = Files.createDirectories(directory);
        port = allocatePort();

        String executable =
                ProcessRunner.DEFAULT.run(directory, "git", "--exec-path").strip() + "/git-daemon";
        daemon = ProcessRunner.DEFAULT
                .createProcessBuilder(
                        directory,
                        executable,
                        "--listen=127.0.0.1",
                        "--port=" + port,
                        "--base-path=" + directory,
                        "--export-all",
                        "--enable=receive-pack")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        for (int attempt = 0; !isListening() && attempt < START_ATTEMPTS; attempt++) {
            Thread.sleep(50);
        }
    }

    private boolean isListening() {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException _) {
            return false;
        }
    }

    static int allocatePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Creates an empty repository and returns its URL. */
    String createRepository(String name) throws IOException, InterruptedException {
        ProcessRunner.DEFAULT.run(directory, "git", "init", "-q", "--bare", "--initial-branch=main", name);
        return getUrl(name);
    }

    void copyRepository(String name, String copyName) throws IOException, InterruptedException {
        ProcessRunner.DEFAULT.run(directory, "git", "clone", "-q", "--bare", name, copyName);
    }

    /**
     * Repacks a repository, as a Git host does periodically. {@code allowFilter} sets whether partial fetches are
     * supported.
     */
    void repackRepository(String name, boolean allowFilter) throws IOException, InterruptedException {
        ProcessRunner.DEFAULT.run(getDirectory(name), "git", "repack", "-adbq");
        ProcessRunner.DEFAULT.run(
                getDirectory(name), "git", "config", "uploadpack.allowFilter", Boolean.toString(allowFilter));
    }

    String getUrl(String name) {
        return "git://127.0.0.1:" + port + "/" + name;
    }

    Path getDirectory(String name) {
        return directory.resolve(name);
    }

    Remote getRemote(String name) {
        return Remote.of(name, getUrl(name), GitConnectionSettings.NONE);
    }

    /** Waits until all connections have ended, and returns their total CPU time in seconds. */
    double getCpuSeconds() throws IOException, InterruptedException {
        while (daemon.children().findAny().isPresent()) {
            Thread.sleep(10);
        }
        return ProcessRunner.getChildCpuSeconds(daemon.pid());
    }

    static Path cloneRepository(String url, Path targetDirectory) throws IOException, InterruptedException {
        ProcessRunner.DEFAULT.run(
                requireNonNull(targetDirectory.getParent()),
                "git",
                "-c",
                "init.defaultBranch=main",
                "clone",
                "-q",
                url,
                targetDirectory.toString());
        return targetDirectory;
    }

    @Override
    public void close() {
        daemon.destroy();
    }
}
