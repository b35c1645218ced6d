package dev.configtranslator.model.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.error.InputException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConfigVersionTest {
    @Test
    void formatsSecretVersionsSortedByNameAndParsesThem() {
        var version = new ConfigVersion("abc", Map.of("snmp", "02", "bgp", "01"));

        assertThat(version).hasToString("abc bgp=01 snmp=02").isEqualTo(ConfigVersion.parse("abc bgp=01 snmp=02"));
        assertThat(version.withoutSecrets())
                .hasToString("abc")
                .isEqualTo(ConfigVersion.parse("abc"))
                .isLessThan(version);
    }

    @Test
    void rejectsSecretWithoutVersion() {
        assertThatThrownBy(() -> ConfigVersion.parse("abc snmp"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("name=version");
    }
}
