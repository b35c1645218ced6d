package dev.configtranslator.reconciler.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.secret.CredentialProvider;
import dev.configtranslator.device.secret.DirectorySecretStore;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.reconciler.health.HealthReport;
import dev.configtranslator.reconciler.inventory.InventoryEntry;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.state.PauseState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeviceSchedulerTest {
    private static final DeviceId ID = new DeviceId("edge01");
    private static final ManagedDevice DEVICE = new ManagedDevice(
            ID,
            new InventoryEntry(
                    "edge01",
                    "zone0",
                    List.of(),
                    new DeviceEndpoint("192.0.2.1", "", ConnectionProfile.DEFAULT, "", PlatformId.DEFAULT),
                    null,
                    null),
            null,
            null,
            PauseState.NONE);

    private Instant now = Instant.EPOCH;
    private final DeviceScheduler scheduler = DeviceScheduler.createWatching(() -> now);

    private static CredentialProvider createCredentials(String password) {
        return new CredentialProvider(new DirectorySecretStore(null), "user", password);
    }

    private void assertBackoffAfterFailure(int seconds) {
        scheduler.recordFailure(DEVICE, DeviceException.Kind.UNREACHABLE, createCredentials("old"));
        now = now.plusSeconds(seconds - 1);
        assertThat(scheduler.mayAttempt(ID)).as("before %d s", seconds).isFalse();
        now = now.plusSeconds(1);
        assertThat(scheduler.mayAttempt(ID)).as("after %d s", seconds).isTrue();
    }

    @Test
    void doublesBackoffUpToLimitAndResetsItAfterSuccess() {
        List.of(5, 10, 20, 40, 80, 160, 320, 320).forEach(this::assertBackoffAfterFailure);

        scheduler.recordSuccess(ID);

        assertBackoffAfterFailure(5);
    }

    @Test
    void doesNotRetryRejectedCredentialsAndDetectsTheirChangeOnce() {
        scheduler.recordFailure(DEVICE, DeviceException.Kind.AUTHENTICATION, createCredentials("old"));
        now = now.plus(Duration.ofDays(30));

        assertThat(scheduler.mayAttempt(ID)).isFalse();
        assertThat(Stream.of("old", "new", "new")
                        .map(password -> scheduler.detectChangedCredentials(createCredentials(password)))
                        .toList())
                .containsExactly(false, true, false);
    }

    @ParameterizedTest
    @EnumSource(DeviceException.Kind.class)
    void oneShotSchedulerHasNoBackoff(DeviceException.Kind kind) {
        DeviceScheduler oneShotScheduler = DeviceScheduler.createOneShot(() -> now);

        oneShotScheduler.recordFailure(DEVICE, kind, createCredentials("old"));

        assertThat(oneShotScheduler.mayAttempt(ID)).isTrue();
    }

    @Test
    void endsStartupPeriodWhenDeviceIsUpOrAfterTimeout() {
        var otherId = new DeviceId("edge02");
        scheduler.recordTransactions(List.of(ID, otherId));
        scheduler.recordHealth(new HealthReport(ID, "edge01", Map.of(), false));
        scheduler.recordHealth(new HealthReport(otherId, "edge02", Map.of(), true));
        assertThat(Stream.of(ID, otherId).filter(scheduler::isStarting)).containsExactly(otherId);

        now = now.plusSeconds(121);
        scheduler.recordTransactions(List.of());

        assertThat(scheduler.hasStartingDevices()).isFalse();
    }
}
