package dev.configtranslator.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.fixtures.Polling;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.ResetCommand.ResetType;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.treewalk.TreeWalk;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A temporary copy of the repositories and devices in {@code release-0.1.0/}. Its only entry point into the program is
 * {@link Cli#run}, also for the simulator and the web API.
 */
final class ReleaseFixture implements AutoCloseable {
    static final Path RESOURCES = Path.of(System.getProperty("project.root"), "cli/src/test/resources/release-0.1.0");
    static final String STATUS_BRANCH = "status/main";

    /** The device edge0N has the stored endpoint 127.0.0.1N:57400. */
    private static final List<String> DEVICES = List.of("edge01", "edge02", "edge03", "edge04");

    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static final FileTime UNMODIFIED = FileTime.fromMillis(0);

    private final Path directory;
    private final Map<String, String> environment = new HashMap<>();
    private final List<Thread> commandThreads = new ArrayList<>();
    private final Git servicesClone;
    private final Git deviceConfigs;
    private RedirectingResolverProvider redirects;

    record CommandResult(int exitCode, String stdout, String stderr) {
        JsonNode parseJson() {
            return JsonMapper.shared().readTree(stdout);
        }
    }

    ReleaseFixture(Path directory, Path cacheDirectory) throws IOException, GitAPIException {
        this.directory = directory;
        restoreBundle("services").close();
        deviceConfigs = restoreBundle("device-configs");
        servicesClone = Git.cloneRepository()
                .setURI(directory.resolve("services.git").toString())
                .setDirectory(getWorkTree().toFile())
                .setNoCheckout(true)
                .call();
        // A user's core.autocrlf would change the hashes of the source files.
        servicesClone.getRepository().getConfig().setBoolean("core", null, "autocrlf", false);
        servicesClone.getRepository().getConfig().setBoolean("commit", null, "gpgsign", false);
        servicesClone.getRepository().getConfig().save();
        servicesClone.reset().setMode(ResetType.HARD).call();
        Files.createDirectories(directory.resolve("devices"));
        for (String device : DEVICES) {
            Files.copy(RESOURCES.resolve("devices/" + device + ".json"), getDatastoreFile(device));
            Files.setLastModifiedTime(getDatastoreFile(device), UNMODIFIED);
        }
        Files.copy(RESOURCES.resolve("devices/edge02.failed"), directory.resolve("devices/edge02.failed"));
        Path secrets = Files.createDirectories(directory.resolve("credentials/config-secrets"));
        Files.writeString(secrets.resolve("snmp-monitoring"), "fixture-community");
        environment.put("IN_REPO_PATH", directory.resolve("services.git").toString());
        environment.put("OUT_REPO_PATH", directory.resolve("device-configs.git").toString());
        environment.put("CACHE_DIR", cacheDirectory.toString());
        environment.put("CREDENTIALS_DIR", secrets.getParent().toString());
        environment.put("GNMI_USERNAME", "admin");
        environment.put("GNMI_PASSWORD", "fixture-password");
    }

    private Git restoreBundle(String name) throws GitAPIException {
        Git repository = Git.init()
                .setBare(true)
                .setInitialBranch("main")
                .setDirectory(directory.resolve(name + ".git").toFile())
                .call();
        repository
                .fetch()
                .setRemote(RESOURCES.resolve(name + ".bundle").toString())
                .setRefSpecs("refs/heads/*:refs/heads/*")
                .call();
        return repository;
    }

    /** Starts the devices on ephemeral ports, and redirects their stored endpoints there. */
    void startSimulator() {
        var arguments = new ArrayList<>(List.of("simulate", "--insecure"));
        arguments.add("--state-dir=" + directory.resolve("devices"));
        arguments.add("--yang=" + getWorkTree().resolve("yang"));
        DEVICES.forEach(device -> arguments.add("--device=" + device + "=127.0.0.1:0"));
        StringWriter output = startCommand(arguments);
        var portsByAuthority = new HashMap<String, Integer>();
        for (String device : DEVICES) {
            portsByAuthority.put("127.0.0.1" + device.charAt(5) + ":57400", waitForPort(output, device));
        }
        redirects = RedirectingResolverProvider.registerRedirects(portsByAuthority);
    }

    /** Starts a daemon that does not reconcile, and returns the base URL of its API. */
    String startDaemon() {
        StringWriter output = startCommand(List.of("polling", "--listen=127.0.0.1:0"));
        return "http://127.0.0.1:" + waitForPort(output, "listening") + "/api/v1/";
    }

    private StringWriter startCommand(List<String> arguments) {
        var output = new StringWriter();
        commandThreads.add(Thread.ofPlatform().daemon().start(() -> runCli(arguments, output, output)));
        return output;
    }

    private int waitForPort(StringWriter output, String label) {
        Pattern address = Pattern.compile(label + ".*?127\\.0\\.0\\.1:(\\d+)\\D");
        Thread commandThread = commandThreads.getLast();
        Polling.waitUntil(
                output::toString, () -> address.matcher(output.toString()).find() || !commandThread.isAlive());
        Matcher match = address.matcher(output.toString());
        assertThat(match.find())
                .as("match for %s in the command's output: %s", address, output)
                .isTrue();
        return Integer.parseInt(match.group(1));
    }

    private int runCli(List<String> arguments, StringWriter stdout, StringWriter stderr) {
        var context =
                new CommandContext(Map.copyOf(environment), new PrintWriter(stdout), new PrintWriter(stderr), false);
        return Cli.run(context, arguments.toArray(String[]::new));
    }

    /** Splits {@code commandLine} at spaces, replaces {@code $WORK_TREE}, and appends {@code --output=json}. */
    CommandResult runCommand(String commandLine, int expectedExitCode) {
        List<String> arguments = Pattern.compile(" ")
                .splitAsStream(commandLine + " --output=json")
                .map(argument -> argument.replace("$WORK_TREE", getWorkTree().toString()))
                .toList();
        var stdout = new StringWriter();
        var stderr = new StringWriter();
        var result = new CommandResult(runCli(arguments, stdout, stderr), stdout.toString(), stderr.toString());
        assertThat(result.exitCode())
                .as("exit code of %s: %s", commandLine, result)
                .isEqualTo(expectedExitCode);
        return result;
    }

    Path getWorkTree() {
        return directory.resolve("work-tree");
    }

    void pushWorkTree() throws GitAPIException {
        servicesClone.add().addFilepattern(".").call();
        servicesClone
                .commit()
                .setAll(true)
                .setMessage("Change services")
                .setAuthor("Operator", "operator@example.com")
                .call();
        servicesClone.push().call();
    }

    void revertCommit(String subject) throws GitAPIException {
        for (var commit : servicesClone.log().call()) {
            if (commit.getShortMessage().equals(subject)) {
                assertThat(servicesClone.revert().include(commit).call()).isNotNull();
                servicesClone.push().call();
                return;
            }
        }
        throw new AssertionError("no commit has the subject " + subject);
    }

    /** Returns the tip of {@code branch} in the device-configs repository. */
    String getCommitId(String branch) throws IOException {
        return deviceConfigs.getRepository().resolve(branch).name();
    }

    /** Returns the text of each file on the status branch, by path. */
    SortedMap<String, String> readStatusFiles() throws IOException {
        Repository repository = deviceConfigs.getRepository();
        var files = new TreeMap<String, String>();
        try (var walk = new TreeWalk(repository)) {
            walk.addTree(repository.resolve(STATUS_BRANCH + "^{tree}"));
            walk.setRecursive(true);
            while (walk.next()) {
                files.put(
                        walk.getPathString(),
                        new String(repository.open(walk.getObjectId(0)).getBytes(), UTF_8));
            }
        }
        return files;
    }

    JsonNode readRunningConfig(String device) {
        return JsonMapper.shared().readTree(getDatastoreFile(device));
    }

    /** The simulator rewrites a device's file at each accepted Set, also at one that changes no value. */
    List<String> listWrittenDevices() throws IOException {
        var writtenDevices = new ArrayList<String>();
        for (String device : DEVICES) {
            if (!Files.getLastModifiedTime(getDatastoreFile(device)).equals(UNMODIFIED)) {
                writtenDevices.add(device);
            }
        }
        return writtenDevices;
    }

    private Path getDatastoreFile(String device) {
        return directory.resolve("devices/" + device + ".json");
    }

    @Override
    public void close() {
        if (redirects != null) {
            redirects.close();
        }
        servicesClone.close();
        deviceConfigs.close();
        commandThreads.forEach(Thread::interrupt);
        assertThat(commandThreads)
                .allSatisfy(thread -> assertThat(thread.join(TIMEOUT))
                        .as("command terminated within %s", TIMEOUT)
                        .isTrue());
    }
}
