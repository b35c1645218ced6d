package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.fixtures.FaultInjector.ReceivedSetRequest;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.simulator.gnmi.AuthenticationInterceptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Tag("external")
@Isolated("A replica that is starved of CPU loses its Leases")
class ReplicasIT {
    private static final int ZONE_COUNT = 6;

    @TempDir
    Path directory;

    private EndToEndFixture fixture;
    private KubernetesApiServer apiServer;
    private FakeKubelet kubelet;

    @BeforeEach
    void setUpRingOfSixZones() throws Exception {
        fixture = EndToEndFixture.startWithStarter(directory, TestPaths.STARTER_YANG);
        fixture.git.deletePath("nodes");
        for (int i = 0; i < ZONE_COUNT; i++) {
            fixture.git.writeFile(
                    "nodes/r" + i + ".yaml",
                    buildResourceYaml(
                            "Node",
                            "r" + i,
                            "zone: Z_" + i + ", loopbackIP: 10.1.0." + (i + 1)
                                    + ", connectIP: 127.0.0.1, insecure: true, port: 1"));
            fixture.startDevice("r" + i, null);
            fixture.devices.getDevice("r" + i).setLoopback("10.1.0." + (i + 1));
        }
        pushTunnels("first");
        apiServer = new KubernetesApiServer(Files.createDirectory(directory.resolve("kube")));
    }

    /** Closes each fixture that was created, also if set-up or the closing of another one failed. */
    @AfterEach
    void closeFixtures() {
        try (var _ = fixture;
                var _ = apiServer;
                var _ = kubelet) {
            // try-with-resources skips null and closes in reverse order.
        }
    }

    /** Writes every tunnel with {@code description}, and pushes the change. */
    private void pushTunnels(String description) {
        IntStream.range(0, ZONE_COUNT)
                .forEach(i -> fixture.git.writeFile(
                        "services/t" + i + ".yaml",
                        buildTunnelYaml("t" + i, i + 1, i + 1, "r" + i, "r" + (i + 1) % ZONE_COUNT)
                                .replace("desc1", description)));
        fixture.git.commitAndPush();
    }

    private boolean hasDescription(String device, String description) {
        return Files.exists(fixture.devices.getStateFile(device))
                && Pattern.compile("\"description\":\"" + description + "\"")
                                .matcher(fixture.devices.readRunningConfig(device))
                                .results()
                                .count()
                        == 2;
    }

    private void waitForDescriptionOnAllDevices(String description) {
        kubelet.waitUntil(() -> IntStream.range(0, ZONE_COUNT).allMatch(i -> hasDescription("r" + i, description)));
    }

    /** KubernetesSecretStore caches a Secret for 3 seconds, and a pod does not expose the expiry. */
    private static void waitForSecretCacheExpiry() {
        await().during(Duration.ofSeconds(3)).until(() -> true);
    }

    private void postWebhook(String podName) {
        assertThat(kubelet.runningPods.get(podName).postWebhook(new byte[0], "Authorization", "Bearer hook"))
                .isEqualTo(202);
    }

    private String pickPodExcept(String... excludedPods) {
        return Sets.difference(kubelet.runningPods.keySet(), Set.copyOf(List.of(excludedPods)))
                .iterator()
                .next();
    }

    @Test
    void threeReplicasReconcileSixZonesDespiteSingleReplicaFailures() throws Exception {
        kubelet = new FakeKubelet(apiServer, fixture, "translator.mode=webhook");
        kubelet.setSecret("cisco-cred", Map.of("username", "admin", "password", "router-secret"));
        IntStream.range(0, 3).forEach(_ -> kubelet.startPod("translator"));
        kubelet.waitForZoneLeases(2, kubelet.runningPods.keySet());
        waitForDescriptionOnAllDevices("first");
        kubelet.runningPods
                .values()
                .forEach(pod -> pod.waitUntil(() -> pod.sendGet("/readyz").statusCode() == 200));
        assertAlertsReferenceExistingMetrics();

        assertFailingReplicaAcquiresNoLease();

        String leader = kubelet.waitForTranslatorLeader();
        pushTunnels("hooked");
        postWebhook(pickPodExcept(leader));
        waitForDescriptionOnAllDevices("hooked");
        assertThat(kubelet.runningPods.get(pickPodExcept(leader)).readLog()).doesNotContain("translated: 6 changed");

        kubelet.runningPods.remove(leader).close();
        pushTunnels("unheard");
        kubelet.waitForZoneLeases(3, kubelet.runningPods.keySet());
        waitForDescriptionOnAllDevices("unheard");

        kubelet.startPod("translator");
        kubelet.waitForZoneLeases(2, kubelet.runningPods.keySet());
        assertLateTransactionOfSuspendedReplicaIsRepaired();
        assertRotatedSecretIsUsedWithoutRestart();

        String terminatingPodName = pickPodExcept();
        CliProcess pod = kubelet.runningPods.remove(terminatingPodName);
        pod.process.destroy();
        assertThat(pod.waitForExit()).isZero();
        assertThat(kubelet.getLeaseHolders("zone")).doesNotContainValue(terminatingPodName);
        kubelet.waitForZoneLeases(3, kubelet.runningPods.keySet());

        kubelet.waitUntil(() -> fixture.cli.run("status").stdout().contains("Service health: 6 Up"));
        int transactionCount = fixture.devices.countTransactions();
        fixture.cli.runSuccessfully("reconcile");
        assertThat(fixture.devices.countTransactions()).isEqualTo(transactionCount);
        assertThat(pod.readLog()).doesNotContain("router-secret", "rotated-secret");
    }

    private void assertFailingReplicaAcquiresNoLease() {
        try (CliProcess failingPod = kubelet.startPod("translator", Map.of("IN_BRANCH", "mistyped"))) {
            failingPod.waitUntil(() -> failingPod.readLog().contains("has no branch mistyped"));
            failingPod.waitUntil(() ->
                    failingPod.readMetric("config_translator_runs_seconds_count{loop=\"leases\",outcome=\"success\"}")
                            > 4);
            assertThat(failingPod.readLog()).doesNotContain("acquired a Lease");

            kubelet.runningPods.values().remove(failingPod);
        }
    }

    private void assertAlertsReferenceExistingMetrics() {
        String metrics =
                kubelet.runningPods.get(pickPodExcept()).sendGet("/metrics").body();
        assertThat(Pattern.compile("config_translator_\\w+")
                        .matcher(ChartIT.renderAlertRules())
                        .results()
                        .map(java.util.regex.MatchResult::group))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(metrics).containsPattern("\n" + name + "[{ ]"));
    }

    private void assertLateTransactionOfSuspendedReplicaIsRepaired() throws Exception {
        String suspendedPodName = kubelet.waitForTranslatorLeader();
        CliProcess pod = kubelet.runningPods.get(suspendedPodName);
        String device = Maps.filterValues(kubelet.getLeaseHolders("zone"), suspendedPodName::equals)
                .keySet()
                .iterator()
                .next()
                .replace("Z_", "r");
        var requestIntercepted = new CompletableFuture<Void>();
        var requestReleased = new CompletableFuture<Void>();
        fixture.faults.onSetRequest = (name, _) -> {
            if (name.equals(device) && !requestIntercepted.isDone()) {
                pod.sendSignal("STOP");
                requestIntercepted.complete(null);
                requestReleased.join();
            }
        };
        pushTunnels("late");
        postWebhook(suspendedPodName);
        kubelet.waitUntil(requestIntercepted::isDone);
        pushTunnels("newest");
        postWebhook(pickPodExcept(suspendedPodName));
        kubelet.waitForZoneLeases(3, Sets.difference(kubelet.runningPods.keySet(), Set.of(suspendedPodName)));
        waitForDescriptionOnAllDevices("newest");

        fixture.faults.receivedSetRequests.clear();
        requestReleased.complete(null);
        kubelet.waitUntil(() -> hasDescription(device, "late"));
        pod.sendSignal("CONT");
        waitForDescriptionOnAllDevices("newest");
        kubelet.waitForZoneLeases(2, kubelet.runningPods.keySet());
        // The transaction that the suspended replica had journaled for its other device may also arrive, but no device
        // receives two stale transactions.
        assertThat(fixture.faults.receivedSetRequests.stream()
                        .filter(request -> request.getText().contains("late"))
                        .map(ReceivedSetRequest::device))
                .doesNotHaveDuplicates();
        waitForDescriptionOnAllDevices("newest");
    }

    private void assertRotatedSecretIsUsedWithoutRestart() {
        kubelet.waitUntil(() -> fixture.cli.run("status").stdout().contains("Service health: 6 Up"));
        fixture.cli.environment.put("GNMI_PASSWORD", "rotated-secret");
        fixture.devices.authentication = new AuthenticationInterceptor("admin", "rotated-secret");
        kubelet.setSecret("cisco-cred", Map.of("username", "admin", "password", "rotated-secret"));
        waitForSecretCacheExpiry();
        IntStream.range(0, ZONE_COUNT).forEach(i -> fixture.startDevice("r" + i, null));
        pushTunnels("rotated");
        postWebhook(pickPodExcept());
        waitForDescriptionOnAllDevices("rotated");
    }

    @Test
    void zoneReconcilerIsRestrictedToItsZonesAndSecrets() {
        fixture.git.replaceInFile("nodes/r2.yaml", "insecure", "credentials: config-translator, insecure");
        fixture.git.commitAndPush();
        kubelet = new FakeKubelet(
                apiServer,
                fixture,
                "translator.mode=webhook,translator.reconcile=false",
                "reconcilers[0].name=north,reconcilers[0].zones={Z_0,Z_1,Z_2}",
                "settings.YANG_PATH=" + TestPaths.STARTER_YANG);
        kubelet.setSecret("config-translator", Map.of("username", "admin", "password", "router-secret"));
        kubelet.startPod("translator");
        CliProcess northPod = kubelet.startPod("reconciler-north");
        kubelet.waitForZoneLeases(3, Set.of("pod1"));
        northPod.waitUntil(() -> northPod.readLog()
                .contains("missing credentials; put username and password in the Secret network/cisco-cred"));
        northPod.waitUntil(() -> northPod.readMetric("config_translator_vacant_leases") == 3);
        kubelet.setSecret("cisco-cred", Map.of("username", "admin", "password", "router-secret"));
        waitForSecretCacheExpiry();
        pushTunnels("second");
        postWebhook("pod0");
        kubelet.waitUntil(() -> hasDescription("r0", "second") && hasDescription("r1", "second"));
        northPod.waitUntil(
                () -> northPod.readLog().contains("permission denied to read the Secret network/config-translator"));
        assertThat(fixture.faults.receivedSetRequests)
                .map(ReceivedSetRequest::device)
                .containsOnly("r0", "r1");

        fixture.git.replaceInFile("nodes/r1.yaml", "Z_1", "Z_0");
        pushTunnels("moved");
        postWebhook("pod0");
        kubelet.waitForZoneLeases(2, Set.of("pod1"));
        kubelet.waitUntil(() -> hasDescription("r1", "moved"));
    }
}
