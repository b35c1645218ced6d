package dev.configtranslator.core.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.model.error.SettingException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the guard that blocks mass deletions until they are confirmed. */
class MassDeleteTest {
    private final InMemoryRepositories repos = new InMemoryRepositories();

    private void deleteTunnels(int firstNumber, int lastNumber) {
        IntStream.rangeClosed(firstNumber, lastNumber).forEach(i -> repos.source.remove("services/t" + i + ".yaml"));
    }

    private long countConfigs() {
        return repos.getManifests().keySet().stream()
                .filter(path -> path.contains("/service/"))
                .count();
    }

    @ParameterizedTest
    @CsvSource({"60, 25, 0", "60, 26, 26", "12, 6, 0", "11, 6, 6", "5, 5, 0", "1, 1, 0"})
    void blocksDeletionsAboveLimitOrAboveBothFiveAndHalfOfServices(
            int serviceCount, int deletedCount, int expectedBlockedCount) {
        repos.addTunnels(serviceCount);
        repos.runTranslation();
        deleteTunnels(1, deletedCount);

        assertThat(repos.runTranslation().heldCount()).isEqualTo(expectedBlockedCount);
        assertThat(countConfigs()).isEqualTo(2L * (serviceCount - deletedCount + expectedBlockedCount));
    }

    @Test
    void blocksDeletionsUntilConfirmationCoversTheirCount() {
        repos.addTunnels(60);
        repos.runTranslation();
        deleteTunnels(1, 30);
        repos.source.put("services/new.yaml", InMemoryRepositories.createTunnel("new", 99, "edge01", "edge02"));
        assertThat(repos.runTranslation().formatSummary()).isEqualTo("1 added");

        repos.addTunnels(20);
        deleteTunnels(60, 60);
        TranslationResult partlyRestored = repos.runTranslation(false, true, 9);
        assertThat(partlyRestored.heldCount()).isEqualTo(10);
        assertThat(partlyRestored.formatSummary()).isEqualTo("1 removed");

        assertThat(repos.runTranslation(false, true, 10).formatSummary()).isEqualTo("10 removed");
    }

    @Test
    void blocksDeletionsFromTemplateEditButAppliesItsOtherChanges() {
        repos.addTunnels(8);
        repos.runTranslation();
        repos.replaceInSource(
                "translators/l2tunnel/tunnel.peb", "{% include \"router.peb\" with {\"device\": b.deviceName", "{# ");
        repos.replaceInSource("translators/l2tunnel/tunnel.peb", "a.deviceName} %}", "#}");
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "svcGroup", "other");

        assertThat(repos.runTranslation().heldCount()).isEqualTo(8);
        assertThat(repos.getManifests().get("zone0/service/edge01/service-t1-edge01.yaml"))
                .contains("other");
        assertThat(repos.getManifests().get("zone0/service/edge02/service-t1-edge02.yaml"))
                .contains("svcGroup");
    }

    @Test
    void doesNotCountZoneChangeAsDeletion() {
        repos.addTunnels(30);
        repos.runTranslation();
        repos.replaceInSource("nodes/edge02.yaml", "zone0", "zone1");

        assertThat(repos.runTranslation().problems()).isEmpty();
    }

    @Test
    void deletesNothingWhenServicesSubpathIsWrong() {
        repos.addTunnels(1);
        repos.runTranslation();

        repos.layout = new RepositoryLayout("servcies", "nodes", "translators", "configurations", "translator-db");
        assertThatThrownBy(repos::runTranslation)
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("SERVICES_SUBPATH");

        repos.layout = new RepositoryLayout("samples", "nodes", "translators", "configurations", "translator-db");
        assertThat(repos.runTranslation().heldCount()).isEqualTo(1);
        assertThat(repos.getManifests()).containsKey("zone0/service/edge01/service-t1-edge01.yaml");
    }

    @Test
    void countsConfigSetDeletionOncePerDevice() {
        repos.maxDeletes = 1;
        repos.replaceInSource("nodes/edge01.yaml", "name: edge01", "name: edge01\n  labels: {role: pe}");
        repos.source.put("services/base.yaml", InMemoryRepositories.createConfigSet("base", "{}"));
        repos.runTranslation();
        repos.source.put(
                "services/base.yaml", InMemoryRepositories.createConfigSet("base", "{matchLabels: {role: typo}}"));

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains("matches no Node");

        repos.replaceInSource("services/base.yaml", "typo", "pe");
        assertThat(repos.runTranslation().heldCount()).isEqualTo(2);
    }
}
