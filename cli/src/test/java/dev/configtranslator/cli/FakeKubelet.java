package dev.configtranslator.cli;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.google.common.collect.ObjectArrays;
import dev.configtranslator.fixtures.Polling;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * A substitute for the kubelet: runs the chart's pods as local processes, with their arguments, environment variables
 * and service accounts.
 */
final class FakeKubelet implements AutoCloseable {
    static final String NAMESPACE = "network";

    final Map<String, CliProcess> runningPods = new TreeMap<>();
    private final KubernetesApiServer apiServer;
    private final EndToEndFixture fixture;
    private int startedPodCount;

    FakeKubelet(KubernetesApiServer apiServer, EndToEndFixture fixture, String... values) {
        this.apiServer = apiServer;
        this.fixture = fixture;
        apiServer.createNamespace(NAMESPACE);
        // With poll and resync intervals of 1h, only the Leases can notify a replica of work.
        HelmChart.withValues(ObjectArrays.concat(
                        values,
                        new String[] {
                            "services.url=" + fixture.git.servicesRepository,
                            "deviceConfigs.url=" + fixture.git.deviceConfigsRepository,
                            "settings.LEASE_DURATION=6s",
                            "settings.POLL_INTERVAL=1h",
                            "settings.SWEEP_INTERVAL=1h"
                        },
                        String.class))
                .installRelease(apiServer, NAMESPACE);
    }

    void setSecret(String name, Map<String, String> data) {
        apiServer
                .adminClient
                .resource(new SecretBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withNamespace(NAMESPACE)
                        .endMetadata()
                        .withStringData(data)
                        .build())
                .serverSideApply();
    }

    CliProcess startPod(String component) {
        return startPod(component, Map.of());
    }

    CliProcess startPod(String component, Map<String, String> overrides) {
        PodSpec podSpec = apiServer
                .adminClient
                .apps()
                .deployments()
                .inNamespace(NAMESPACE)
                .withName("net-config-translator-" + component)
                .require()
                .getSpec()
                .getTemplate()
                .getSpec();
        Container container = podSpec.getContainers().getFirst();
        String podName = "pod" + startedPodCount++;
        var environment = new HashMap<String, String>();
        container.getEnv().forEach(variable -> environment.put(variable.getName(), variable.getValue()));
        environment.putAll(Map.of(
                "HOSTNAME",
                podName,
                "LISTEN",
                "127.0.0.1:0",
                "CACHE_DIR",
                fixture.directory.resolve(podName).toString(),
                "WEBHOOK_SECRET",
                "hook\n",
                "KUBECONFIG",
                apiServer
                        .writeKubeconfig(NAMESPACE, apiServer.requestToken(NAMESPACE, podSpec.getServiceAccountName()))
                        .toString()));
        environment.putAll(overrides);
        runningPods.put(
                podName,
                new CliProcess(fixture, environment, container.getArgs().toArray(String[]::new)));
        return runningPods.get(podName);
    }

    /**
     * Maps the subject of each Lease with {@code role} to the name of the pod that holds it, or to an empty string if
     * it is unheld.
     */
    Map<String, String> getLeaseHolders(String role) {
        return apiServer
                .adminClient
                .leases()
                .inNamespace(NAMESPACE)
                .withLabel("config-translator.dev/role", role)
                .list()
                .getItems()
                .stream()
                .collect(Collectors.toMap(
                        lease -> lease.getMetadata().getAnnotations().get("config-translator.dev/subject"),
                        lease -> Strings.nullToEmpty(lease.getSpec().getHolderIdentity())
                                .replaceFirst("-.*", "")));
    }

    String waitForTranslatorLeader() {
        waitUntil(() -> runningPods.containsKey(getLeaseHolders("translator").getOrDefault("translator-db", "")));
        return getLeaseHolders("translator").get("translator-db");
    }

    /** Waits until each of {@code pods} holds {@code leasesPerPod} zone Leases, and no other zone Lease exists. */
    void waitForZoneLeases(int leasesPerPod, Set<String> pods) {
        waitUntil(() -> {
            Collection<String> holders = getLeaseHolders("zone").values();
            return holders.size() == leasesPerPod * pods.size()
                    && pods.stream().allMatch(pod -> Collections.frequency(holders, pod) == leasesPerPod);
        });
    }

    void waitUntil(BooleanSupplier condition) {
        Polling.waitUntil(
                () -> getLeaseHolders("zone") + "\n" + Maps.transformValues(runningPods, CliProcess::readLog),
                condition);
    }

    @Override
    public void close() {
        runningPods.values().forEach(CliProcess::close);
    }
}
