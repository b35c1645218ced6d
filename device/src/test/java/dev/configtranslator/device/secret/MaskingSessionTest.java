package dev.configtranslator.device.secret;

import static dev.configtranslator.device.api.ScriptedSession.bindRunningConfig;
import static dev.configtranslator.device.api.ScriptedSession.createQuery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceException.Kind;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.ProbeCheck;
import dev.configtranslator.device.api.ScriptedSession;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingSessionTest {
    // Shared, because each new version takes a large fraction of a second to compute.
    private static final SecretVersionCache VERSION_CACHE = new SecretVersionCache();
    private static final String PLAINTEXT = "s3\"cr\tet";
    private static final String ACCESS_TEMPLATE =
            "lab-snmp:access: {peer: [{name: p, key: %1$s}], community: [{community-name: %1$s, note: n}]}";
    private static final String ACCESS_WITH_REFERENCES =
            ACCESS_TEMPLATE.formatted("{config-translator.dev/secret: snmp}");
    private static final String ACCESS_WITH_PLAINTEXT = ACCESS_TEMPLATE.formatted(Json.write(Scalar.of(PLAINTEXT)));

    private final ScriptedSession delegate = new ScriptedSession();
    private CredentialProvider credentials;
    private MaskingSession session;
    private Map<DataPath, LeafValue> referenceValues;

    @BeforeEach
    void resolveSecret(@TempDir Path directory) throws IOException {
        Files.writeString(
                Files.createDirectory(directory.resolve(SecretResolver.SECRET_NAME))
                        .resolve("snmp"),
                PLAINTEXT);
        credentials = new CredentialProvider(new DirectorySecretStore(directory), "", "");
        var resolver = new SecretResolver(credentials, VERSION_CACHE);
        session = new MaskingSession(delegate, resolver, new IosXrProfile());
        referenceValues = ScriptedSession.bindValues(
                new SchemaBinder(ScriptedSession.SCHEMA, resolver::resolveVersion), ACCESS_WITH_REFERENCES);
    }

    private static Map<DataPath, LeafValue> readValues(DeviceSession session, Map<DataPath, LeafValue> writtenValues) {
        return session.getConfig(createQuery("lab-snmp:access", writtenValues, Optional.empty()))
                .running()
                .valuesByPath();
    }

    @Test
    void sendsPlaintextForReferencesInKeysAndValues() {
        session.commitEdit(new ConfigEdit(List.copyOf(referenceValues.keySet()), referenceValues));

        Map<DataPath, LeafValue> expectedValues =
                bindRunningConfig(ACCESS_WITH_PLAINTEXT).valuesByPath();
        assertThat(delegate.receivedEdits)
                .containsExactly(new ConfigEdit(List.copyOf(expectedValues.keySet()), expectedValues));
    }

    @Test
    void returnsReferencesForWrittenSecretsEvenIfDeviceHashesThem() {
        delegate.enqueueReplies(ACCESS_WITH_PLAINTEXT.replaceFirst("key: [^}]*", "key: hashed"));

        assertThat(readValues(session, referenceValues)).isEqualTo(referenceValues);
    }

    @Test
    void masksUnmanagedSecretsInConfigAndInLaterErrors() {
        delegate.enqueueReplies(ACCESS_TEMPLATE.formatted("unmanaged-password"));

        assertThat(readValues(session, Map.of()).toString())
                .contains("(secret)", "(secret 1)")
                .doesNotContain("unmanaged-password");

        delegate.failure = Optional.of(new DeviceException(Kind.INDETERMINATE, "invalid unmanaged-password"));
        assertThatThrownBy(session::getConfigRevision).hasMessage("invalid (secret)");
    }

    @Test
    void rejectsUnresolvedReferenceUntilReadFindsItsPlaintextOnDevice() {
        var newSession =
                new MaskingSession(delegate, new SecretResolver(credentials, VERSION_CACHE), new IosXrProfile());
        var edit = new ConfigEdit(List.of(), referenceValues);

        assertThat(newSession.commitEdit(edit))
                .isEqualTo(new CommitResult.Rejected("the applied value of the secret snmp is no longer available"));
        assertThat(delegate.receivedEdits).isEmpty();

        delegate.enqueueReplies(ACCESS_WITH_PLAINTEXT);
        assertThat(readValues(newSession, referenceValues)).isEqualTo(referenceValues);
        assertThat(newSession.commitEdit(edit)).isEqualTo(new CommitResult.Committed());
    }

    @ParameterizedTest
    @EnumSource(names = {"REJECTED", "BUSY", "INDETERMINATE"})
    void redactsRawAndJsonEscapedSecretInEveryFailure(Kind kind) {
        delegate.failure = Optional.of(
                new DeviceException(kind, "invalid " + PLAINTEXT + " in " + Json.write(Scalar.of(PLAINTEXT))));
        var expectedFailure = new DeviceException(kind, "invalid (secret) in \"(secret)\"");
        List<ThrowingCallable> reads = List.of(
                session::getDeviceInfo,
                session::getConfigRevision,
                () -> readValues(session, Map.of()),
                () -> session.getState(Set.of(UnresolvedPath.parse("/m-oper:a/b"))));

        assertThat(session.commitEdit(new ConfigEdit(List.of(), referenceValues)))
                .hasToString(CommitResult.of(expectedFailure).toString());
        assertThat(session.probeDevice().checks())
                .map(ProbeCheck::detail)
                .containsExactly(expectedFailure.getMessage());
        assertThat(reads)
                .allSatisfy(read -> assertThatThrownBy(read)
                        .hasMessage(expectedFailure.getMessage())
                        .hasFieldOrPropertyWithValue("kind", kind)
                        .hasNoCause());
    }

    @Test
    void masksStateValueThatContainsStoredSecret() {
        UnresolvedPath firstPath = UnresolvedPath.parse("/m-oper:a/b[k=1]/c");
        UnresolvedPath secondPath = UnresolvedPath.parse("/m-oper:a/b[k=2]/c");
        delegate.state = Map.of(firstPath, "uses " + PLAINTEXT, secondPath, "up");

        assertThat(session.getState(delegate.state.keySet()))
                .isEqualTo(Map.of(firstPath, "(secret)", secondPath, "up"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/m-cfg:users/user/name", "/m-oper:users/user/password"})
    void doesNotReadConfigurationOrSecretAsState(String path) {
        assertThatThrownBy(() -> session.getState(Set.of(UnresolvedPath.parse(path))))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining(path);
        assertThat(delegate.readCount).isZero();
    }
}
