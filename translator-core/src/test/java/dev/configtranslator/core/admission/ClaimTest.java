package dev.configtranslator.core.admission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.pipeline.BatchLimits;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.progress.ProgressListener;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests conflicts between claims on ports, VLANs, identifiers and bandwidth. */
class ClaimTest extends AbstractServiceModelTest {
    private static String createLink(String name, int bandwidth, String port) {
        return ResourceFixtures.createResource(
                "L2Link",
                name,
                "bandwidth: " + bandwidth + ", " + ResourceFixtures.createEndpoints("edge01", "edge03", port));
    }

    private static String createBandwidthService(String name, int bandwidth) {
        return ResourceFixtures.createResource("Share", name, "amount: " + bandwidth);
    }

    @BeforeEach
    void translateOneTunnel() {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Share",
                "claims: [{router: \"'edge01'\", port: \"'Gi0/0/0/9'\", bandwidth: spec.amount}]",
                ResourceFixtures.createDescriptionTemplate("spec.amount")));
        putService("m", ResourceFixtures.createTunnel("m", 200, "pseudowire: 120, "));
        translateSuccessfully();
    }

    @Test
    void rejectsConflictingClaimUntilOwnerIsRemoved() {
        putService("a", InMemoryRepositories.createTunnel("a", 200, "edge01", "edge03"));
        assertRejected(
                "BLOCKED services/a.yaml:6", "VLAN 200 on port GigabitEthernet0/0/0/2 of edge01 is held by L2Tunnel m");

        removeService("m");
        assertThat(translateSuccessfully().formatSummary()).isEqualTo("1 added, 1 removed");
    }

    @Test
    void detectsClaimConflictsAcrossKinds() {
        putService("a", createLink("a", 10, "GigabitEthernet0/0/0/2"));
        assertRejected("port GigabitEthernet0/0/0/2 of edge01 collides with VLAN 200", "held by L2Tunnel m");
        putService("a", ResourceFixtures.createVpn("a", ResourceFixtures.createSite("x", "edge02", 200)));
        assertRejected("L3VPN a: VLAN 200", "held by L2Tunnel m");
        putService("a", createLink("a", 10, "Gi0/0/0/5").replace("bandwidth", "pseudowire: 120, bandwidth"));
        assertRejected("pseudowire 120 on edge01 is held by L2Tunnel m");

        putService("a", createLink("a", 10, "Gi0/0/0/5"));
        translateSuccessfully();
        putService("b", ResourceFixtures.createTunnel("b", 7, "").replace("0/2", "0/5"));
        assertRejected("VLAN 7 on port GigabitEthernet0/0/0/5 of edge01 collides with port", "L2Link a");
    }

    @Test
    void allowsSamePseudowireIdOnOtherDevices() {
        putService("a", InMemoryRepositories.createTunnel("a", 20, "edge03", "edge03"));

        assertThat(translateSuccessfully().formatSummary()).isEqualTo("1 added");
    }

    @Test
    void rejectsTunnelWithIdenticalEndpoints() {
        putService("a", ResourceFixtures.createTunnel("a", 1, "").replace("edge02", "edge01"));

        assertRejected("requests VLAN 1 on port GigabitEthernet0/0/0/2 of edge01 twice");
    }

    @Test
    void swapsClaimsInOneCommitUnlessEitherServiceFails() {
        putService("a", ResourceFixtures.createTunnel("a", 201, "pseudowire: 121, "));
        translateSuccessfully();
        var previousManifests = repos.getManifests();
        putService("a", ResourceFixtures.createTunnel("a", 200, "pseudowire: 120, "));
        putService("m", ResourceFixtures.createTunnel("m", 201, "pseudowire: 121, oops: 1, "));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation())).hasSize(2);
        assertThat(repos.getManifests()).isEqualTo(previousManifests);

        repos.replaceInSource("services/m.yaml", "oops: 1, ", "");
        assertThat(translateSuccessfully().formatSummary()).isEqualTo("2 changed");
        assertThat(getPseudowireId("a")).isEqualTo("120");
    }

    @Test
    void rejectsChainOfClaimChangesWhenLastOneConflicts() {
        IntStream.range(190, 200)
                .forEach(vlan -> putService("t" + vlan, ResourceFixtures.createTunnel("t" + vlan, vlan, "")));
        translateSuccessfully();
        var previousManifests = repos.getManifests();
        IntStream.range(190, 200)
                .forEach(vlan -> putService("t" + vlan, ResourceFixtures.createTunnel("t" + vlan, vlan + 1, "")));

        assertThat(repos.runTranslation().problems()).hasSize(10);
        assertThat(repos.getManifests()).isEqualTo(previousManifests);
    }

    @Test
    void keepsClaimsOfServiceRetainedByGuardOrInvalidFile() {
        repos.maxDeletes = 0;
        removeService("m");
        putService("a", ResourceFixtures.createTunnel("a", 200, ""));
        TranslationResult result = repos.runTranslation();
        assertThat(result.problems()).extracting(Problem::getCode).containsExactly("blocked", "held");
        assertThat(result.heldCount()).isEqualTo(1);
        assertThat(repos.runTranslation(false, true, 1).formatSummary()).isEqualTo("1 added, 1 removed");

        putService("a", "{broken");
        putService("b", ResourceFixtures.createTunnel("b", 200, ""));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .anyMatch(problem -> problem.contains("is held by L2Tunnel a"));
    }

    @Test
    void limitsBandwidthClaimsToPortCapacity() {
        putService("a", createBandwidthService("a", 600));
        putService("b", createBandwidthService("b", 400));
        translateSuccessfully();
        putService("c", createBandwidthService("c", 1));
        assertRejected(
                "requests 1 Mbit/s on port GigabitEthernet0/0/0/9 of edge01, where 0 of 1000 are left by Share a, Share b");

        putService("a", createBandwidthService("a", 300));
        putService("b", createBandwidthService("b", 699));
        translateSuccessfully();
        repos.replaceInSource("nodes/edge01.yaml", "  zone:", "  bandwidth: {Gi0/0/0/9: 500}\n  zone:");
        putService("b", createBandwidthService("b", 600));
        translateSuccessfully();
        putService("a", createBandwidthService("a", 301));
        assertRejected("Share a", "of 500");
    }

    @Test
    void rejectsLinkBandwidthAbovePortCapacity() {
        putService("a", createLink("a", 1001, "Gi0/0/0/5"));
        assertRejected("which has only 1000");
        putService("a", createLink("a", 1001, "BE5"));
        assertRejected("the bandwidth of \"Bundle-Ether5\" is not known");
        putService("a", createLink("a", 1001, "Te0/0/0/5"));
        translateSuccessfully();
    }

    @Test
    void doesNotFailLaterCommitForAlreadyBlockedService() {
        putService("a", createBandwidthService("a", 600));
        putService("b", createBandwidthService("b", 600));
        assertThat(repos.runTranslation().hasNewProblems()).isTrue();
        putService("c", createBandwidthService("c", 100));

        assertThat(repos.runTranslation().hasNewProblems()).isFalse();
    }

    @Test
    void readsAtMostTwiceAsManyFilesWithTwentyTimesMoreServices() {
        assertThat(countReadsToAddService(4000)).isLessThanOrEqualTo(countReadsToAddService(200) * 2);
    }

    private static int countReadsToAddService(int serviceCount) {
        var repositories = new InMemoryRepositories();
        repositories.source.put(
                "services/all.yaml",
                IntStream.rangeClosed(2, serviceCount)
                        .mapToObj(i -> ResourceFixtures.createTunnel("t" + i, i, ""))
                        .collect(Collectors.joining("---\n")));
        assertThat(repositories.runTranslation().problems()).isEmpty();
        repositories.source.put("services/one.yaml", ResourceFixtures.createTunnel("t1", 1, ""));
        assertThat(repositories.runTranslation().formatSummary()).isEqualTo("1 added");
        return repositories.outputReadCount.get();
    }

    @ParameterizedTest
    @CsvSource({"0, ''", "25, ''", "25, 'description: edited, '"})
    void keepsClaimOfRenamedServiceAheadOfBlockedService(int maxDeletes, String edit) {
        repos.maxDeletes = maxDeletes;
        putService("a", ResourceFixtures.createTunnel("a", 200, ""));
        assertRejected("held by L2Tunnel m");
        putService("m", ResourceFixtures.createTunnel("z", 200, edit + "pseudowire: 120, "));
        repos.runTranslation();
        repos.runTranslation(false, true, 1);

        assertThat(getPseudowireId("z")).isEqualTo("120");
        assertRejected("old BLOCKED", "held by L2Tunnel z");
    }

    @Test
    void grantsClaimWhenConflictingServiceIsRejectedForAnotherReason() {
        putService("c", InMemoryRepositories.createConfig("service-a-edge01", "edge01", "x"));
        translateSuccessfully();
        putService("a", ResourceFixtures.createTunnel("a", 7, ""));
        putService("b", ResourceFixtures.createTunnel("b", 7, ""));

        assertThat(repos.runTranslation().problems()).extracting(Problem::file).containsExactly("services/a.yaml");
    }

    @ParameterizedTest
    @CsvSource({
        "'vlan: spec.vlan', vlan",
        "'router: [spec.firstEndpoint.deviceName, spec.secondEndpoint.deviceName]', router"
    })
    void rejectsClaimRuleWithEmptyKey(String line, String key) {
        repos.source.compute("translators/l2tunnel/translator.yaml", (_, text) -> text.replace(line, key + ":"));

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .anyMatch(problem -> problem.contains(key + " is empty"));
    }

    @ParameterizedTest
    @CsvSource({"1", "1000000"})
    void prefersExistingServiceOverNewServiceAtAnyBatchSize(int batchSize) {
        repos.batchLimits = new BatchLimits(batchSize, 5, ProgressListener.NONE);
        putService("z", ResourceFixtures.createTunnel("z", 7, ""));
        translateSuccessfully();
        putService("z", ResourceFixtures.createTunnel("z", 8, ""));
        putService("b", ResourceFixtures.createTunnel("b", 8, "pseudowire: 9, "));

        assertThat(repos.runTranslation().problems()).extracting(Problem::file).containsExactly("services/b.yaml");
    }
}
