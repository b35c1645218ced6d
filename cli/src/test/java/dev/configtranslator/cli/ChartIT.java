package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.model.document.YamlWriter;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("external")
class ChartIT {
    private static final HelmChart CUSTOMIZED_CHART = HelmChart.withValues(
            "translator.mode=webhook",
            "translator.reconcile=false",
            "reconcilers[0].name=north,reconcilers[0].zones={a,b},reconcilers[0].nodeSelector.region=north",
            "reconcilers[1].name=south,reconcilers[1].zones={c},reconcilers[1].secrets={other},reconcilers[1].replicas=0",
            "routerSecrets.namespace=routers",
            "settings.MAX_DELETES=1000000",
            "settings.YANG_PATH=/yang/$(x)",
            "extraVolumes[0].name=yang,extraVolumes[0].configMap.name=yang",
            "extraVolumeMounts[0].name=yang,extraVolumeMounts[0].mountPath=/yang",
            "image.pullSecrets={pull}",
            "ingress.enabled=true,ingress.host=net.example.com,ingress.view=true,ingress.tlsSecret=tls");

    @TempDir
    Path directory;

    @Test
    void apiServerAcceptsChartAndRestrictsSecretAccessPerComponent() throws Exception {
        try (var apiServer = new KubernetesApiServer(directory)) {
            List.of("plain", "all", "routers").forEach(apiServer::createNamespace);
            Map.of("plain", HelmChart.withValues(), "all", CUSTOMIZED_CHART).forEach((namespace, chart) -> {
                CommandResult lintResult = chart.runHelm("lint", "--strict");
                assertThat(lintResult.exitCode()).as(lintResult.stdout()).isZero();
                chart.renderManifests(namespace)
                        .forEach(object -> apiServer.applyManifest(YamlWriter.write(object.body())));
            });
            List<Deployment> deployments = apiServer
                    .adminClient
                    .apps()
                    .deployments()
                    .inNamespace("all")
                    .list()
                    .getItems();
            assertThat(deployments)
                    .map(deployment -> deployment.getSpec().getReplicas())
                    .containsExactly(2, 0, 3);
            deployments.forEach(deployment -> apiServer
                    .adminClient
                    .resource(new PodBuilder()
                            .withNewMetadata()
                            .withName(deployment.getMetadata().getName())
                            .withNamespace("all")
                            .endMetadata()
                            .withSpec(deployment.getSpec().getTemplate().getSpec())
                            .build())
                    .dryRun()
                    .create());
            assertThat(deployments
                            .getFirst()
                            .getSpec()
                            .getTemplate()
                            .getSpec()
                            .getContainers()
                            .getFirst()
                            .getEnv())
                    .map(variable -> variable.getName() + "=" + variable.getValue())
                    .contains("ZONES=a,b", "MAX_DELETES=1000000", "SECRETS_NAMESPACE=routers", "YANG_PATH=/yang/$$(x)")
                    .noneMatch(variable -> variable.startsWith("IN_"));

            try (var northClient = apiServer.createClient(
                            "all", apiServer.requestToken("all", "net-config-translator-reconciler-north"));
                    var southClient = apiServer.createClient(
                            "all", apiServer.requestToken("all", "net-config-translator-reconciler-south"));
                    var translatorClient = apiServer.createClient(
                            "all", apiServer.requestToken("all", "net-config-translator-translator"))) {
                assertThat(isSecretAccessAllowed(northClient, "get", "routers", "cisco-cred"))
                        .isTrue();
                assertThat(isSecretAccessAllowed(northClient, "get", "routers", "other"))
                        .isFalse();
                assertThat(isSecretAccessAllowed(southClient, "get", "routers", "other"))
                        .isTrue();
                assertThat(isSecretAccessAllowed(southClient, "get", "routers", "cisco-cred"))
                        .isFalse();
                assertThat(isSecretAccessAllowed(northClient, "list", "routers", null))
                        .isFalse();
                assertThat(isSecretAccessAllowed(northClient, "get", "all", "config-translator"))
                        .isFalse();
                assertThat(isSecretAccessAllowed(translatorClient, "get", "routers", "cisco-cred"))
                        .isFalse();
            }
        }
    }

    private static boolean isSecretAccessAllowed(
            KubernetesClient client, String verb, String namespace, String secretName) {
        return client.authorization()
                .v1()
                .selfSubjectAccessReview()
                .create(new SelfSubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withNewResourceAttributes()
                        .withResource("secrets")
                        .withVerb(verb)
                        .withNamespace(namespace)
                        .withName(secretName)
                        .endResourceAttributes()
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed();
    }

    static String renderAlertRules() {
        return HelmChart.withValues("serviceMonitor.enabled=true", "alerts.enabled=true")
                .renderManifests("net")
                .stream()
                .filter(object -> object.kind().equals("PrometheusRule"))
                .map(rules -> YamlWriter.write(rules.getSpec()))
                .collect(Collectors.joining());
    }

    @Test
    void promtoolAcceptsAlertRules() throws IOException {
        Path rulesFile = Files.writeString(directory.resolve("rules.yaml"), renderAlertRules());
        assertThat(runProcess(List.of("promtool", "check", "rules", rulesFile.toString()))
                        .stdout())
                .contains("SUCCESS: 9 rules");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            translator.mode=hook | /translator/mode
            replicas=3 | additional properties 'replicas'
            deviceConfigs.url= | deviceConfigs.url is required
            services.url=https://t0ken@git.example.com/s.git | contains credentials
            settings.GIT_PASSWORD=t0ken | is a secret
            routerSecrets.names={config-translator} | contains the Git credentials
            settings.https_proxy=http://u:t0ken@proxy | is a secret
            settings.LISTEN=9090 | is set by the chart
            reconcilers[0].name=a,reconcilers[0].zones={x} | overlap
            reconcilers[0].name=a,reconcilers[1].name=a | duplicate component reconciler-a
            translator.mode=none | would create no Deployment
            ingress.enabled=true | would have no paths
            """)
    void rejectsInvalidValuesWithSpecificMessage(String value, String expectedMessage) {
        CommandResult result = HelmChart.withValues(value).runHelm("template", "net");
        assertThat(result.exitCode()).isOne();
        assertThat(result.stdout()).contains(expectedMessage).doesNotContain("t0ken");
    }
}
