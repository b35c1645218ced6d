package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ResourceYaml.buildConfigYaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsIT {
    private static final String ACCESS_YAML_FORMAT =
            "apiVersion: example.com/v1\nkind: Access\nmetadata: {name: a}\nspec: {note: %s}\n";
    private static final String TEMPLATE_FILE = "translators/access/t.peb";

    private EndToEndFixture fixture;
    private final StringBuilder capturedOutput = new StringBuilder();

    @BeforeEach
    void startFixture(@TempDir Path directory) throws IOException {
        fixture = EndToEndFixture.startWithStarter(directory, TestPaths.LAB_YANG);
        fixture.cli.environment.put(
                "CREDENTIALS_DIR", directory.resolve("secrets").toString());
        writeSecret("bgp", "hush-bgp-1");
        writeSecret("snmp", "hush-snmp-1");
        fixture.git.writeFile(
                "translators/access/translator.yaml",
                "spec: {for: {group: example.com, version: v1, kind: Access}, files: [t.peb]}");
        fixture.git.writeFile(TEMPLATE_FILE, buildConfigYaml("a", """
                [{path: '/access/peer[name=p]', value: {key: {{ "bgp" | secret }}, note: {{ spec.note | toYaml }} } },
                  {path: /access/community, value: [{community-name: "{{ "snmp" | secret }}", note: ours}]}]"""));
        fixture.git.writeFile("services/a.yaml", ACCESS_YAML_FORMAT.formatted("plain"));
    }

    @AfterEach
    void assertNoSecretWasPrintedOrCommitted() {
        String committedText = fixture.withDeviceConfigsMirror(mirror -> Stream.of("main", "status/main")
                .map(branch -> mirror.fetchBranch(branch).tip())
                .filter(Snapshot::exists)
                .flatMap(tip -> walkFirstParents(mirror, tip))
                .flatMap(commit -> Stream.concat(
                        Stream.of(commit.getMessage()),
                        commit.listFiles("").stream()
                                .map(file -> file.path() + new String(commit.readBytes(file), UTF_8))))
                .collect(Collectors.joining()));
        fixture.close();
        assertThat(committedText + capturedOutput).doesNotContain("hush");
    }

    private static Stream<Snapshot> walkFirstParents(Mirror mirror, Snapshot tip) {
        return Stream.iterate(
                tip,
                Objects::nonNull,
                commit -> Mirror.readMetadata(commit).parents().stream()
                        .findFirst()
                        .flatMap(mirror::findSnapshot)
                        .orElse(null));
    }

    private void writeSecret(String name, String value) throws IOException {
        Files.writeString(
                Files.createDirectories(fixture.directory.resolve("secrets/config-secrets"))
                        .resolve(name),
                value + "\n");
    }

    private CommandResult runAndCapture(String... arguments) {
        CommandResult result = fixture.cli.run(arguments);
        capturedOutput.append(result);
        return result;
    }

    private CommandResult pushAndReconcile() {
        fixture.git.commitAndPush();
        return runAndCapture("immediate", "--reconcile", "--verbose");
    }

    private void mergeOutOfBand(String jsonMembers) {
        fixture.devices
                .getDevice("edge01")
                .mergeConfig(Json.read(("{'lab-snmp:access': {" + jsonMembers + "}}").replace('\'', '"')));
    }

    @Test
    void sendsComparesByPresenceRotatesAndDeletesSecret() throws IOException {
        mergeOutOfBand("'community': [{'community-name': 'hush-theirs'}], 'peer': [{'name': 'q', 'key': 'hush-peer'}]");
        String originalConfig = fixture.devices.readRunningConfig("edge01");
        fixture.git.commitAndPush();
        runAndCapture("immediate");
        assertThat(runAndCapture("reconcile", "--dry-run").stdout())
                .contains("(secret bgp)", "[community-name=(secret snmp)]");
        assertThat(runAndCapture("reconcile").exitCode()).isZero();
        assertThat(fixture.devices.readRunningConfig("edge01")).contains("hush-bgp-1", "hush-snmp-1");
        assertThat(runAndCapture("reconcile").stdout()).contains("0 changed");
        assertThat(runAndCapture("get", "edge01", "/access").stdout()
                        + runAndCapture("blame", "edge01", "--output", "json").stdout())
                .contains("(secret 1)", "key: \"(secret)\"");

        writeSecret("bgp", "hush-bgp-2");
        writeSecret("snmp", "hush-snmp-2");
        assertThat(runAndCapture("reconcile", "--output", "json").exitCode()).isZero();
        assertThat(fixture.devices.readRunningConfig("edge01"))
                .contains("hush-bgp-2", "hush-snmp-2")
                .doesNotContain("-1");

        MoreFiles.deleteRecursively(
                fixture.directory.resolve("secrets/config-secrets"), RecursiveDeleteOption.ALLOW_INSECURE);
        assertThat(runAndCapture("reconcile").stderr()).contains("the secret \"bgp\" is missing");
        fixture.git.deletePath("services/a.yaml");
        assertThat(pushAndReconcile().exitCode()).isZero();
        assertThat(fixture.devices.readRunningConfig("edge01")).isEqualTo(originalConfig);
    }

    @Test
    void masksSecretThatNoConfigReferences() {
        mergeOutOfBand("'peer': [{'name': 'q', 'note': 'hush-bgp-1'}, {'name': 'hush-snmp-1', 'note': 'open'}]");
        fixture.git.deletePath("services/a.yaml");
        pushAndReconcile();

        assertThat(runAndCapture("get", "edge01", "/access").stdout())
                .contains("note: \"(secret)\"", "(secret 1)", "open");
    }
}
