package dev.configtranslator.reconciler.pipeline;

import static dev.configtranslator.fixtures.ResourceYaml.buildConfigYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.OutOfBandEditor;
import dev.configtranslator.reconciler.fixture.RunOutcome;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every plaintext secret contains "hush", and no test may report or store that text. */
class SecretsTest {
    private static final String ACCESS_YAML_FORMAT =
            "apiVersion: example.com/v1\nkind: Access\nmetadata: {name: a}\nspec: {note: %s}\n";
    private static final String TEMPLATE_FILE = "translators/access/t.peb";

    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture(TestPaths.LAB_YANG);
    private final Map<String, String> secrets = fleet.reconciler.secrets.plaintextByName;

    /** The errors, reports, device-configs files and status changes of the test, as text. */
    private final StringBuffer exposedText = new StringBuffer();

    @BeforeEach
    void writeServiceWithSecrets() {
        secrets.putAll(Map.of("bgp", "hush-bgp-1", "snmp", "hush-snmp-1"));
        fleet.reconciler.beforeStatusCommit = exposedText::append;
        fleet.writeFile(
                "translators/access/translator.yaml",
                "spec: {for: {group: example.com, version: v1, kind: Access}, files: [t.peb]}");
        fleet.writeFile(TEMPLATE_FILE, buildConfigYaml("a", """
                [{path: '/access/peer[name=p]', value: {key: {{ "bgp" | secret }}, note: {{ spec.note | toYaml }} } }, \
                {path: /access/community, value: [{community-name: "{{ "snmp" | secret }}", note: ours}]}]"""));
        fleet.writeFile("services/a.yaml", ACCESS_YAML_FORMAT.formatted("plain"));
    }

    @AfterEach
    void assertNoSecretWasReportedOrStored() {
        assertThat(exposedText).isNotEmpty().doesNotContain("hush");
    }

    private List<String> translateAndCapture() {
        List<String> errors = fleet.translateAndListErrors();
        DeviceConfigsCommit tip = fleet.readFleet().tip();
        tip.listFiles("").forEach(file -> exposedText.append(file.path()).append(tip.readText(file)));
        exposedText.append(errors);
        return errors;
    }

    private RunOutcome captureOutcome(RunOutcome outcome) {
        exposedText.append(outcome);
        outcome.getTransactions().forEach(transaction -> exposedText.append(transaction.formatOperations()));
        return outcome;
    }

    private RunOutcome reconcileAndCapture() {
        return captureOutcome(fleet.reconciler.reconcileAll());
    }

    private RunOutcome deployAndCapture() {
        assertThat(translateAndCapture()).isEmpty();
        return captureOutcome(fleet.reconciler.reconcilePending());
    }

    private String getOverwriteConflictMessage() {
        return captureOutcome(fleet.reconciler.reconcileWithOverwrite())
                .assertSingleConfigStatus(SyncStatus.CONFLICT, ReasonCode.UNMANAGED_CONFLICT)
                .message();
    }

    private void mergeOutOfBand(String jsonMembers) {
        fleet.devices
                .getDevice("edge01")
                .mergeConfig(Json.read(("{'lab-snmp:access': {" + jsonMembers + "}}").replace('\'', '"')));
    }

    @Test
    void sendsComparesByPresenceRotatesAndDeletesSecret() {
        mergeOutOfBand("'community': [{'community-name': 'hush-theirs'}], 'peer': [{'name': 'q', 'key': 'hush-peer'}]");
        String originalConfig = fleet.devices.readRunningConfig("edge01");
        translateAndCapture();
        assertThat(captureOutcome(fleet.reconciler.reconcileAsDryRun())
                        .getTransactions()
                        .getFirst()
                        .formatOperations()
                        .toString())
                .contains("(secret bgp)", "[community-name=(secret snmp)]");

        reconcileAndCapture().assertSucceeded();
        assertThat(fleet.devices.readRunningConfig("edge01")).contains("hush-bgp-1", "hush-snmp-1");
        assertThat(reconcileAndCapture().getTransactions()).isEmpty();

        secrets.putAll(Map.of("bgp", "hush-bgp-2", "snmp", "hush-snmp-2"));
        reconcileAndCapture().assertSucceeded();
        assertThat(fleet.devices.readRunningConfig("edge01"))
                .contains("hush-bgp-2", "hush-snmp-2")
                .doesNotContain("-1");

        secrets.clear();
        assertThat(reconcileAndCapture()
                        .assertSingleConfigStatus(SyncStatus.FAILED, ReasonCode.INVALID_CONFIG)
                        .message())
                .contains("the secret \"bgp\" is missing");
        fleet.deletePath("services/a.yaml");
        deployAndCapture().assertSucceeded();
        assertThat(fleet.devices.readRunningConfig("edge01")).isEqualTo(originalConfig);
    }

    @Test
    void neverOverwritesUnmanagedSecret() {
        mergeOutOfBand("'peer': [{'name': 'p', 'key': 'hush-peer'}]");
        deployAndCapture();

        assertThat(getOverwriteConflictMessage()).contains("never overwritten");
        assertThat(fleet.devices.readRunningConfig("edge01")).contains("hush-peer");
    }

    @Test
    void neverModifiesUnmanagedCommunity() {
        mergeOutOfBand("'community': [{'community-name': 'hush-snmp-1', 'note': 'theirs'}]");
        deployAndCapture();

        assertThat(getOverwriteConflictMessage()).contains("an unmanaged secret");
        assertThat(fleet.devices.readRunningConfig("edge01")).contains("theirs");
    }

    @Test
    void failsEachRunUntilRotatedCommunityCanBeDeleted() {
        fleet.replaceInFile(TEMPLATE_FILE, ", note: ours", "");
        deployAndCapture();
        mergeOutOfBand("'community': [{'community-name': 'hush-snmp-1', 'note': 'theirs'}]");
        secrets.put("snmp", "hush-snmp-2");
        reconcileAndCapture();

        assertThat(reconcileAndCapture().assertFailed().getReport("edge01").message())
                .contains("[community-name=(secret snmp)] is a retired secret");

        new OutOfBandEditor(fleet.devices.getDevice("edge01"))
                .deletePath("/lab-snmp:access/community[community-name=hush-snmp-1]/note");
        reconcileAndCapture().assertSucceeded();
        assertThat(fleet.devices.readRunningConfig("edge01"))
                .contains("hush-snmp-2")
                .doesNotContain("hush-snmp-1");
    }

    @Test
    void rotatesSecretDespiteVersionCopiedFromGetOutput() {
        fleet.replaceInFile(
                TEMPLATE_FILE,
                "{{ \"bgp\" | secret }}",
                "{config-translator.dev/secret: bgp, version: \"0123456789abcdef\"}");
        deployAndCapture();

        secrets.put("bgp", "hush-bgp-2");
        reconcileAndCapture();

        assertThat(fleet.devices.readRunningConfig("edge01")).contains("hush-bgp-2");
    }

    @Test
    void keepsOwnershipOfPlainListKeyAlongsideSecretKey() {
        fleet.replaceInFile(
                TEMPLATE_FILE,
                "{path: /access/community",
                "{path: /access/peer, value: [{name: {{ \"bgp\" | secret }} }]}, {path: /access/community");
        deployAndCapture();
        assertThat(reconcileAndCapture().getTransactions()).isEmpty();

        fleet.deletePath("services/a.yaml");
        deployAndCapture();

        assertThat(fleet.devices.readRunningConfig("edge01")).doesNotContain("peer");
    }

    @Test
    void neverOverwritesMaskedUnmanagedValue() {
        mergeOutOfBand("'peer': [{'name': 'q', 'note': 'theirs'}]");
        String originalConfig = fleet.devices.readRunningConfig("edge01");
        fleet.replaceInFile(TEMPLATE_FILE, "{{ spec.note | toYaml }}", "{{ \"bgp\" | secret }}");
        fleet.writeFile("services/b.yaml", buildConfigYaml("b", "[{path: '/access/peer[name=q]/note', value: mine}]"));
        deployAndCapture();

        assertThat(getOverwriteConflictMessage()).contains("never overwritten");

        fleet.deletePath("services");
        deployAndCapture();
        assertThat(fleet.devices.readRunningConfig("edge01")).isEqualTo(originalConfig);
    }

    @Test
    void masksSecretInDeviceError() {
        secrets.put("snmp", "hush\u0001control");

        assertThat(deployAndCapture()
                        .assertSingleConfigStatus(SyncStatus.FAILED, ReasonCode.REJECTED)
                        .message())
                .contains("invalid-value", "(secret)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {config-translator.dev/secret: bgp}     | 2
            '"{config-translator.dev/secret: bgp}"' | 1
            """)
    void rejectsSecretReferenceSuppliedByService(String note, int expectedErrorCount) {
        fleet.writeFile("services/a.yaml", ACCESS_YAML_FORMAT.formatted(note));
        fleet.writeFile(
                "services/b.yaml",
                buildConfigYaml(
                        "b", "[{path: '/access/peer[name=b]/note', value: {config-translator.dev/secret: bgp}}]"));

        assertThat(translateAndCapture())
                .hasSize(expectedErrorCount)
                .allMatch(error -> error.contains("only a template"))
                .anyMatch(error -> error.startsWith("services/b.yaml:"));
        reconcileAndCapture();
        assertThat(fleet.devices.readRunningConfig("edge01")).doesNotContain("\"note\":\"hush");
    }

    @Test
    void rejectsLiteralPasswordWithoutReportingIt() {
        fleet.replaceInFile(TEMPLATE_FILE, "{{ \"bgp\" | secret }}", "hush-literal");

        assertThat(translateAndCapture()).anyMatch(error -> error.contains("/key: is a secret"));
        reconcileAndCapture();
    }

    @Test
    void retainsParentDeletingLeafWhileUnmanagedSiblingsExist() {
        fleet.writeFile("services/a.yaml", buildConfigYaml("a", "[{path: /access/running, value: [null]}]"));
        deployAndCapture();
        mergeOutOfBand("'peer': [{'name': 'q'}]");

        fleet.deletePath("services/a.yaml");

        assertThat(deployAndCapture().getReport("edge01").retainedPaths()).containsExactly("/lab-snmp:access/running");
    }
}
