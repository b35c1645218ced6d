package dev.configtranslator.model.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.document.YamlReader;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaintenanceWindowTest {
    @ParameterizedTest
    @CsvSource({
        "2027-01-02T20:59:00Z, false",
        "2027-01-02T21:00:00Z, true",
        "2027-01-03T02:59:00Z, true",
        "2027-01-03T03:00:00Z, false",
        "2027-01-03T21:00:00Z, false",
        "2027-01-02T01:00:00Z, false",
        "2027-07-03T20:00:00Z, true"
    })
    void assignsOvernightWindowToStartDay(Instant now, boolean expectedOpen) {
        MaintenanceWindow window =
                MaintenanceWindow.of(YamlReader.read("{days: saturday, from: 22:00, to: 4:00, timeZone: Europe/Rome}")
                        .getFirst()
                        .asMapping("window"));
        assertThat(window.isOpen(now)).isEqualTo(expectedOpen);
    }
}
