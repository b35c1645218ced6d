package dev.configtranslator.cli;

import dev.configtranslator.fixtures.FaultInjector;
import dev.configtranslator.fixtures.GitRepositoryFixture;
import dev.configtranslator.fixtures.SimulatorFixture;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.git.repository.GitConnectionSettings;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.simulator.gnmi.Quirk;
import dev.configtranslator.simulator.gnmi.SelfSignedCertificate;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;

/** Git repositories, simulated devices, and a CLI that is configured to use them. */
final class EndToEndFixture implements AutoCloseable {
    final Path directory;
    final GitRepositoryFixture git;
    final SimulatorFixture devices;
    final FaultInjector faults;
    final CliRunner cli = new CliRunner();

    /** Creates empty repositories, and starts no device. */
    EndToEndFixture(Path directory, Path deviceYangDirectory, Quirk... quirks) {
        this.directory = directory;
        git = new GitRepositoryFixture(directory);
        devices = new SimulatorFixture(directory, deviceYangDirectory, quirks);
        faults = devices.faults;
        cli.environment.put("IN_REPO_PATH", git.servicesRepository.toString());
        cli.environment.put("OUT_REPO_PATH", git.deviceConfigsRepository.toString());
        cli.environment.put("CACHE_DIR", TestPaths.CACHE_DIRECTORY.toString());
        cli.environment.put("GNMI_USERNAME", SimulatorFixture.USERNAME);
        cli.environment.put("GNMI_PASSWORD", SimulatorFixture.PASSWORD);
    }

    /** Runs {@code init} in the work tree, and starts the starter's three devices with {@code quirks}. */
    static EndToEndFixture startWithStarter(Path directory, Path yangDirectory, Quirk... quirks) {
        var fixture = new EndToEndFixture(directory, yangDirectory, quirks);
        fixture.cli.runSuccessfully("init", fixture.git.workTree.toString());
        fixture.cli.environment.put("YANG_PATH", yangDirectory.toString());
        List.of("edge01", "edge02", "edge03").forEach(name -> fixture.startDevice(name, null));
        return fixture;
    }

    /** Switches the fixture and the CLI to the repositories at {@code servicesUrl} and {@code deviceConfigsUrl}. */
    void useRemoteRepositories(String servicesUrl, String deviceConfigsUrl, String username, String password) {
        cli.environment.put("IN_REPO_PATH", servicesUrl);
        cli.environment.put("OUT_REPO_PATH", deviceConfigsUrl);
        cli.environment.put("GIT_USERNAME", username);
        cli.environment.put("GIT_PASSWORD", password);
        String userInfo = "//" + username + ":" + password + "@";
        git.useRemoteRepositories(servicesUrl.replace("//", userInfo), deviceConfigsUrl.replace("//", userInfo));
    }

    /**
     * Starts or restarts the device {@code name}, and writes its port to its Node. A null {@code certificate} disables
     * TLS.
     */
    void startDevice(String name, SelfSignedCertificate certificate) {
        git.setNodePort(name, devices.startDevice(name, certificate));
    }

    /** Pushes, translates and reconciles, and asserts that both commands succeed. */
    void pushAndDeploy() {
        git.commitAndPush();
        cli.runSuccessfully("immediate");
        cli.runSuccessfully("reconcile");
    }

    <T> T withDeviceConfigsMirror(Function<Mirror, T> reader) {
        try (Mirror mirror = Mirror.open(
                Remote.of("test", git.deviceConfigsRepository.toString(), GitConnectionSettings.NONE),
                directory.resolve("test-cache"),
                false,
                InstantSource.system())) {
            return reader.apply(mirror);
        }
    }

    @Override
    public void close() {
        devices.close();
        git.close();
    }
}
