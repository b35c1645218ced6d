package dev.configtranslator.gnmi;

import static dev.configtranslator.fixtures.LabConfigs.bindValues;
import static dev.configtranslator.fixtures.LabConfigs.createDelete;
import static dev.configtranslator.fixtures.LabConfigs.createQuery;
import static dev.configtranslator.fixtures.LabConfigs.createWrite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.ProbeCheck;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.api.WireOperation;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import dev.configtranslator.simulator.gnmi.Quirk;
import io.grpc.Status;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The driver and its decorators hide each known IOS XR quirk from their caller. */
class GnmiQuirksTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void createsUpdatesAndDeletesAlongsideUnmanagedConfig(Quirk quirk) {
        try (var fixture = new GnmiDeviceFixture(directory, quirk);
                DeviceConnection connection = fixture.openConnection()) {
            DeviceSession session = connection.session();
            fixture.getDevice()
                    .mergeConfig(Json.read("{\"lab:ports\": {\"port\": [{\"name\": \"unmanaged\", \"up\": true}]}}"));
            String originalConfig = fixture.readRunningConfig();
            ConfigEdit creation = createWrite("""
                    lab:ports: {port: [{name: a/1, up: false, note: one, unit: [{id: 1, medium: fibre}]}, {name: unmanaged, vlan: 5}]}
                    lab:filter: {rule: [{name: r}]}
                    """);

            connection.verifyHostName();
            assertThat(session.commitEdit(creation)).isEqualTo(new CommitResult.Committed());
            assertThat(session.getConfig(createQuery(creation.writes(), Optional.empty()))
                            .running()
                            .valuesByPath())
                    .containsAllEntriesOf(creation.writes());
            assertThat(session.commitEdit(createWrite("lab:ports: {port: [{name: a/1, note: two}]}")))
                    .isEqualTo(new CommitResult.Committed());
            assertThat(fixture.readRunningConfig()).contains("\"note\":\"two\"");
            assertThat(session.commitEdit(createDelete(
                            "lab:ports: {port: [{name: a/1}]}",
                            "lab:ports: {port: [{name: unmanaged, vlan: 5}]}",
                            "lab:filter: {rule: [{name: r}]}")))
                    .isEqualTo(new CommitResult.Committed());

            assertThat(fixture.readRunningConfig()).isEqualTo(originalConfig);
            assertThat(fixture.simulator.countTransactions())
                    .as("one out-of-band edit, and one transaction for each of the three edits")
                    .isEqualTo(4);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void confirmedReadContainsUnmanagedEntryDespitePartialResponse(int priorGetCount) {
        try (var fixture = new GnmiDeviceFixture(directory, Quirk.LAGGING_GETS);
                DeviceConnection connection = fixture.openConnection()) {
            String json =
                    "{\"lab:ports\": {\"port\": [{\"name\": \"a\"}, {\"name\": \"b\", \"note\": \"unmanaged\"}]}}";
            fixture.getDevice().mergeConfig(Json.read(json));
            IntStream.range(0, priorGetCount).forEach(_ -> fixture.getDevice().nextGetIndex());

            RunningConfig firstRead = connection
                    .session()
                    .getConfig(createQuery(Map.of(), Optional.empty()))
                    .running();
            RunningConfig confirmedRead = connection
                    .session()
                    .getConfig(createQuery(Map.of(), Optional.of(firstRead)))
                    .running();

            assertThat(confirmedRead.valuesByPath()).isEqualTo(bindValues(json));
        }
    }

    @ParameterizedTest
    @CsvSource({"ORIGIN_MODULE, lab:/ports", "ORIGIN_CISCO_NATIVE, cisco_native:/lab:ports", "ORIGIN_NONE, /lab:ports"})
    void formatsEditInDetectedPathForm(Quirk quirk, String expectedPrefix) {
        try (var fixture = new GnmiDeviceFixture(directory, quirk);
                DeviceConnection connection = fixture.openConnection()) {
            assertThat(connection.createEditFormatter().formatEdit(createDelete("lab:ports: {port: [{name: a}]}")))
                    .containsExactly(new WireOperation("delete", expectedPrefix + "/port[name=a]", Optional.empty()));
        }
    }

    @Test
    void failsHostNameCheckOnlyIfRequiredWhenConfiguredFormReturnsNoHostName() {
        try (var fixture = new GnmiDeviceFixture(directory, Quirk.ORIGIN_MODULE);
                DeviceConnection checkedConnection =
                        fixture.openConnection(GnmiDeviceFixture.DEVICE_NAME, PathForm.NATIVE_ORIGIN);
                DeviceConnection uncheckedConnection = fixture.openConnection("", PathForm.NATIVE_ORIGIN)) {
            assertThatThrownBy(checkedConnection::verifyHostName).hasMessageContaining("does not report its hostname");
            assertThatCode(uncheckedConnection::verifyHostName).doesNotThrowAnyException();
            assertThat(checkedConnection.session().probeDevice().checks().getLast())
                    .isEqualTo(
                            new ProbeCheck(
                                    "path form",
                                    false,
                                    "cisco_native is not supported by the device; set the profile's annotation config-translator.dev/pathForm to module, or remove it"));
        }
    }

    @Test
    void keepsKeysQuotedAfterRetryWithQuotedKeysSucceeds() {
        try (var fixture = new GnmiDeviceFixture(directory, Quirk.QUOTED_KEYS);
                DeviceConnection connection = fixture.openConnection()) {
            connection.session().commitEdit(createWrite("lab:ports: {port: [{name: a/1}]}"));
            fixture.simulator.faults.receivedSetRequests.clear();
            ConfigEdit edit = createWrite("lab:ports: {port: [{name: a/2}]}");

            assertThat(connection.session().commitEdit(edit)).isEqualTo(new CommitResult.Committed());

            assertThat(fixture.simulator.faults.receivedSetRequests)
                    .map(request -> SetRequestFormatter.listOperations(request.message()))
                    .containsExactly(connection.createEditFormatter().formatEdit(edit));
        }
    }

    @Test
    void keepsKeysUnquotedWhenRetryWithQuotedKeysAlsoFails() {
        try (var fixture = new GnmiDeviceFixture(directory);
                DeviceConnection connection = fixture.openConnection()) {
            fixture.simulator.faults.onSetRequest = (_, request) -> {
                if (request.contains("invalid")) {
                    throw Status.INTERNAL
                            .withDescription("gNMI: malformed-message: lexical error")
                            .asRuntimeException();
                }
            };

            assertThat(connection.session().commitEdit(createWrite("lab:ports: {port: [{name: a/1, note: invalid}]}")))
                    .isInstanceOf(CommitResult.Rejected.class);
            assertThat(fixture.simulator.faults.receivedSetRequests).hasSize(2);
            connection.session().commitEdit(createWrite("lab:ports: {port: [{name: a/2}]}"));

            assertThat(fixture.readRunningConfig()).contains("\"a/2\"").doesNotContain("\\\"", "invalid");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INTERNAL           | gNMI commit-request: operation-failed              | Rejected     | 1
            INVALID_ARGUMENT   | unknown element                                    | Rejected     | 1
            INTERNAL           | detected the 'fatal' condition 'Operation failed'  | Rejected     | 2
            RESOURCE_EXHAUSTED | exceeded requests limit                            | NotAttempted | 5
            INTERNAL           | http2 exception                                    | InDoubt      | 1
            INTERNAL           | lexical error                                      | InDoubt      | 1
            """)
    void repeatsSetOnlyIfErrorProvesNoChange(
            Status.Code code, String description, String expectedResult, int expectedSetCount) {
        try (var fixture = new GnmiDeviceFixture(directory);
                DeviceConnection connection = fixture.openConnection()) {
            fixture.simulator.faults.onSetRequest = (_, _) -> {
                throw code.toStatus().withDescription(description).asRuntimeException();
            };

            CommitResult result = connection.session().commitEdit(createWrite("lab:ports: {port: [{name: a}]}"));

            assertThat(result.getClass().getSimpleName()).isEqualTo(expectedResult);
            assertThat(fixture.simulator.faults.receivedSetRequests).hasSize(expectedSetCount);
        }
    }
}
