package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.manifest.Manifest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The Helm chart, with {@code values} in {@code --set} syntax. */
record HelmChart(List<String> values) {
    static final Path CHART_DIRECTORY = TestPaths.PROJECT_ROOT.resolve("deploy/helm/config-translator");

    static HelmChart withValues(String... values) {
        return new HelmChart(Stream.concat(
                        Stream.of(
                                "services.url=https://git.example.com/services.git",
                                "deviceConfigs.url=https://git.example.com/out.git"),
                        Stream.of(values))
                .toList());
    }

    CommandResult runHelm(String... arguments) {
        return runProcess(Stream.of(
                        Stream.of("helm"),
                        Stream.of(arguments),
                        Stream.of(CHART_DIRECTORY.toString()),
                        values.stream().map(value -> "--set=" + value))
                .flatMap(argumentGroup -> argumentGroup)
                .toList());
    }

    void installRelease(KubernetesApiServer apiServer, String namespace) {
        CommandResult result = runHelm("install", "--kubeconfig=" + apiServer.writeKubeconfig(namespace), "net");
        assertThat(result.exitCode()).as(result.stdout()).isZero();
    }

    List<Manifest> renderManifests(String namespace) {
        CommandResult result = runHelm("template", "--namespace=" + namespace, "net");
        assertThat(result.exitCode()).as(result.stdout()).isZero();
        return YamlReader.read(result.stdout()).stream()
                .filter(document -> !document.isNull())
                .map(Manifest::of)
                .toList();
    }
}
