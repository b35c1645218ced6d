package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ResourceYaml.buildConfigYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.model.yang.YangFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Covers Cisco's unified YANG modules and OpenConfig. */
@Tag("external")
class UnifiedAndOpenConfigSchemaIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cisco-xr   | /router/ospf/processes | {process: [{process-name: "1", router-id: 10.10.10.10, areas: {area: [{area-id: 0, interfaces: {interface: [{interface-name: Loopback0}]}}]}}]} | Cisco-IOS-XR-um-router-ospf-cfg:router
            openconfig | /interfaces/interface[name=Gi0/0/0/1]/config | {name: Gi0/0/0/1, type: ethernetCsmacd, enabled: "false", mtu: "9000"} | iana-if-type:ethernetCsmacd
            """)
    void appliesAndDeletesConfig(
            String schemaName, String path, String value, String expectedFragment, @TempDir Path directory) {
        try (EndToEndFixture fixture =
                EndToEndFixture.startWithStarter(directory, TestPaths.SHARED_DIRECTORY.resolve("yang/" + schemaName))) {
            String modulePrefix = schemaName.equals("openconfig") ? "openconfig-interfaces:" : "";
            fixture.git.writeFile(
                    "services/a.yaml",
                    buildConfigYaml(
                            "a", "[{path: '/" + modulePrefix + path.substring(1) + "', value: " + value + "}]"));
            fixture.pushAndDeploy();
            fixture.cli.runSuccessfully("reconcile");
            assertThat(fixture.devices.readRunningConfig("edge01")).contains(expectedFragment);

            fixture.git.deletePath("services/a.yaml");
            fixture.pushAndDeploy();
            assertThat(fixture.devices.readRunningConfig("edge01") + fixture.devices.countTransactions())
                    .isEqualTo("{}2");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/snmp/administration/default-communities/default-community[community-name=hush]",
                "/snmp-server/community/unencrypted/unencrypted-string[community-string=hush]",
                "/router/ospf/processes/process[process-name=1]/authentication-key/encrypted",
                "/snmp-server/users/user[user-name=u]/v3/auth/md5/encryption-aes"
            })
    void rejectsLiteralValueForCiscoSecretLeaf(String path) {
        var binder = new SchemaBinder(new SchemaCache(TestPaths.CACHE_DIRECTORY, new IosXrProfile())
                .loadSchema(YangFiles.fromDirectory(TestPaths.CISCO_YANG)));

        binder.addItem(UnresolvedPath.parse(path), path.endsWith("]") ? Mapping.EMPTY : Scalar.of("hush"));

        assertThat(binder.getErrors())
                .singleElement()
                .extracting(SchemaBinder.BindingError::formatMessage)
                .asString()
                .contains("is a secret")
                .doesNotContain("hush");
    }
}
