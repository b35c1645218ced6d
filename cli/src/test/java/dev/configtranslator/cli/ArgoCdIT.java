package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.git.repository.Snapshot;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Validates the objects published for Argo CD against the Argo CD and SDCIO CRDs in a real API server. */
@Tag("external")
class ArgoCdIT {
    private static final String ARGO_CD_RESOURCE = buildResourceYaml(
            "ArgoCD",
            "default",
            "repoURL: 'https://git.example.com/out.git', targetRevision: main, clusters: {zone0: in-cluster, zone1: 'https://zone1.example.com:6443'}");

    @TempDir
    static Path clusterDirectory;

    private static KubernetesApiServer apiServer;

    @TempDir
    Path directory;

    @BeforeAll
    static void installCrds() throws Exception {
        apiServer = new KubernetesApiServer(clusterDirectory);
        apiServer.createNamespace("argocd");
        for (String name : List.of(
                "application-crd",
                "config.sdcio.dev_configs",
                "inv.sdcio.dev_discoveryrules",
                "inv.sdcio.dev_targetconnectionprofiles",
                "inv.sdcio.dev_targetsyncprofiles")) {
            var crd = apiServer
                    .adminClient
                    .getKubernetesSerialization()
                    .unmarshal(
                            Files.readString(
                                    TestPaths.SHARED_DIRECTORY.resolve("reference/sdcio-crds/" + name + ".yaml")),
                            CustomResourceDefinition.class);
            // The CRD file for Config also lists the internal version of SDCIO's API server; keep only v1alpha1.
            crd.getSpec().getVersions().removeIf(version -> !version.getName().equals("v1alpha1"));
            crd.getSpec().getVersions().getFirst().setStorage(true);
            apiServer.adminClient.resource(crd).create();
            apiServer
                    .adminClient
                    .resource(crd)
                    .waitUntilCondition(
                            storedCrd -> storedCrd.getStatus().getConditions() != null
                                    && storedCrd.getStatus().getConditions().stream()
                                            .anyMatch(condition -> condition
                                                            .getType()
                                                            .equals("Established")
                                                    && condition.getStatus().equals("True")),
                            1,
                            TimeUnit.MINUTES);
        }
    }

    @AfterAll
    static void stopApiServer() {
        if (apiServer != null) {
            apiServer.close();
        }
    }

    private static List<String> readPublishedObjects(EndToEndFixture fixture) {
        return fixture.withDeviceConfigsMirror(mirror -> {
            Snapshot tip = mirror.fetchBranch("main").tip();
            return tip.listFiles("argocd").stream()
                    .filter(file -> file.path().endsWith(".yaml"))
                    .map(tip::readText)
                    .toList();
        });
    }

    @Test
    void apiServerAcceptsObjectsPublishedForStarterKinds() {
        try (var fixture = new EndToEndFixture(directory, TestPaths.STARTER_YANG)) {
            fixture.cli.runSuccessfully("init", fixture.git.workTree.toString());
            List.of("l2tunnel", "l2link", "l3vpn")
                    .forEach(kind -> fixture.git.writeFile(
                            "services/" + kind + ".yaml", fixture.git.readFile("samples/" + kind + ".yaml")));
            fixture.git.writeFile(
                    "nodes/Odd_One.yaml",
                    buildResourceYaml("Node", "Odd_One", "zone: Far.West, loopbackIP: 10.1.1.1, connectIP: 127.0.0.1"));
            fixture.git.writeFile("services/argo.yaml", ARGO_CD_RESOURCE);
            fixture.git.commitAndPush();
            fixture.cli.runSuccessfully("immediate");
            fixture.git.replaceInFile("nodes/edge02.yaml", "zone0", "zone1");
            fixture.git.replaceInFile("services/l2tunnel.yaml", "vlan: 200", "vlan: broken");
            fixture.git.commitAndPush();
            fixture.cli.run("immediate");

            List<String> objects = readPublishedObjects(fixture);
            assertThat(objects).anyMatch(text -> text.contains("kind: Config\n"));
            objects.forEach(apiServer::applyManifest);
            assertThatThrownBy(() -> apiServer.applyManifest(objects.getFirst().replace("project:", "projekt:")))
                    .isInstanceOf(KubernetesClientException.class)
                    .hasMessageContaining("projekt");
        }
    }

    @Test
    void apiServerAcceptsObjectsPublishedForThesisRepository() {
        try (var fixture = new EndToEndFixture(directory, TestPaths.STARTER_YANG)) {
            fixture.git.copyFiles(TestPaths.SHARED_DIRECTORY.resolve("thesis-repo"));
            fixture.git.writeFile("services/argo.yaml", ARGO_CD_RESOURCE);
            fixture.git.commitAndPush();
            fixture.cli.runSuccessfully("immediate");
            assertThat(readPublishedObjects(fixture))
                    .filteredOn(text -> text.contains("kind: Config\n"))
                    .hasSize(2);
            readPublishedObjects(fixture).forEach(apiServer::applyManifest);
        }
    }
}
