package dev.configtranslator.application.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.application.command.RolloutResumer;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.application.store.RepositoryCaches;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.fixtures.FaultInjector;
import dev.configtranslator.fixtures.LabConfigs;
import dev.configtranslator.git.repository.GitConnectionSettings;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.gnmi.GnmiDriver;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.reconciler.fixture.LabFixture;
import dev.configtranslator.reconciler.fixture.OutOfBandEditor;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.simulator.gnmi.Quirk;
import dev.configtranslator.simulator.gnmi.SimulatedDevice;
import dev.configtranslator.simulator.gnmi.SimulatorServer;
import io.grpc.Status;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.Daemon;
import org.eclipse.jgit.transport.ReceivePack;
import org.eclipse.jgit.transport.resolver.ServiceNotEnabledException;

/**
 * A {@link LabFixture} with a real Git server, and with simulated devices that the gNMI driver reaches over loopback
 * ports.
 */
final class GitAndGrpcLabFixture extends LabFixture implements AutoCloseable {
    String cacheDirectoryName = "cache";

    private final FaultInjector faults = new FaultInjector();
    private final List<SimulatorServer> servers = new ArrayList<>();

    private final Path directory;
    private final Repository repository;
    private final Daemon gitServer = new Daemon(new InetSocketAddress("127.0.0.1", 0));
    private final Mirror authorMirror;

    GitAndGrpcLabFixture(Path directory) throws IOException {

        super(new GnmiDriver());
        this.directory = directory;
        reconciler.parallelism = 16;
        authorMirror = Mirror.open(
                Remote.createBare("author", directory.resolve("out.git")), directory.resolve("cache"), false, clock);
        repository = new FileRepositoryBuilder()
                .setGitDir(directory.resolve("out.git").toFile())
                .build();
        gitServer.setRepositoryResolver((_, _) -> {
            repository.incrementOpen();
            return repository;
        });
        gitServer.getService("git-receive-pack").setEnabled(true);
        gitServer.setReceivePackFactory((_, servedRepository) -> {
            if (isKilled()) {
                throw new ServiceNotEnabledException();
            }
            return new ReceivePack(servedRepository);
        });
        gitServer.start();
        faults.onRpc = _ -> {
            if (isKilled()) {
                throw Status.UNAVAILABLE.asRuntimeException();
            }
        };
        faults.onSetRequest = (_, request) -> {
            transactionsUntilKill.decrementAndGet();
            if (request.contains(REJECTED_VALUE)) {
                throw FaultInjector.createRejection();
            }
        };
    }

    @Override
    public <T> T withRepository(Function<FleetRepository, T> operation) {
        return withGitRepository(operation::apply);
    }

    /** Calls {@code operation} with a new mirror, which shares no in-memory state with earlier ones. */
    private <T> T withGitRepository(Function<GitFleetRepository, T> operation) {
        Remote remote = Remote.of(
                "OUT_REPO_PATH",
                "git://127.0.0.1:" + gitServer.getAddress().getPort() + "/out.git",
                GitConnectionSettings.NONE);
        try (Mirror mirror = Mirror.open(remote, directory.resolve(cacheDirectoryName), false, clock)) {
            return operation.apply(new GitFleetRepository(
                    mirror, "main", "configurations", new IosXrProfile(), new RepositoryCaches()));
        }
    }

    @Override
    public FaultInjector getFaults() {
        return faults;
    }

    @Override
    public OutOfBandEditor addDevice(String name) {
        return addDevice(name, List.of());
    }

    OutOfBandEditor addDevice(String name, List<Quirk> quirks) {
        var server = new SimulatorServer(
                new SimulatedDevice(name, LabConfigs.SCHEMA, null, quirks.toArray(Quirk[]::new)),
                new InetSocketAddress("127.0.0.1", 0),
                null,
                faults.createInterceptor(name));
        servers.add(server);
        putDeviceManifests(name, server.getPort());
        return new OutOfBandEditor(server.getDevice());
    }

    @Override
    public void commitFiles() {
        try (PendingCommit pendingCommit =
                authorMirror.beginCommit(authorMirror.fetchBranch("main").tip())) {
            pendingCommit.getBase().listFiles("").stream()
                    .map(FileInfo::path)
                    .filter(path -> !files.containsKey(path))
                    .forEach(pendingCommit.getEdits()::deleteFile);
            files.forEach(pendingCommit.getEdits()::writeText);
            assertThat(authorMirror.pushCommit("main", pendingCommit.createCommit("Change\n\nSource-Commit: none\n")))
                    .isTrue();
        }
    }

    @Override
    public void resumeRollout(String rolloutId, boolean skipWaves) {
        withGitRepository(
                fleetRepository -> new RolloutResumer(fleetRepository, clock).resumeRollout(rolloutId, skipWaves));
    }

    @Override
    public void close() {
        servers.forEach(SimulatorServer::close);

        gitServer.stop();
        authorMirror.close();
        repository.close();
    }
}
