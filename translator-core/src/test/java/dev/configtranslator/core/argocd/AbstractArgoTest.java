package dev.configtranslator.core.argocd;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.manifest.DnsNames;
import dev.configtranslator.model.manifest.Manifest;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Base class for tests that read the output as Argo CD does. */
abstract class AbstractArgoTest extends AbstractServiceModelTest {
    static final String ROOT = "argocd/configurations/";
    static final String SPEC = "repoURL: 'https://git.example.com/device-configs.git', targetRevision: main";

    static final String PROFILE =
            "apiVersion: inv.sdcio.dev/v1alpha1\nkind: TargetConnectionProfile\nmetadata: {name: Shared}\nspec: {port: %d}\n";

    private final Map<String, Manifest> manifestsByText = new HashMap<>();

    void configureArgo(String extraFields) {
        putService("argo", ResourceFixtures.createResource("ArgoCD", "default", SPEC + extraFields));
    }

    Manifest readManifest(String path) {
        return manifestsByText.computeIfAbsent(
                repos.output.get(path),
                text -> Manifest.of(YamlReader.read(text).getFirst()));
    }

    /**
     * Returns every object reachable from the root Application, as "cluster Kind namespace/name", mapped to the name of
     * the Application that holds it.
     */
    Map<String, String> getPublishedObjects() {
        var applicationsByObject = new TreeMap<String, String>();
        collectObjects(readManifest(ROOT + "root.yaml"), applicationsByObject);
        return applicationsByObject;
    }

    private void collectObjects(Manifest application, Map<String, String> applicationsByObject) {
        String directory = application.getSpec().getMapping("source").getText("path");
        Mapping destination = application.getSpec().getMapping("destination");
        SortedMap<String, String> files = repos.output.subMap(directory + "/", directory + "0");
        assertThat(files).as(directory).isNotEmpty().hasSizeLessThan(1500);
        assertThat(files.values().stream().mapToInt(String::length).sum()).isLessThan(10_000_000);
        files.keySet().stream()
                .filter(path -> path.endsWith(".yaml"))
                .map(this::readManifest)
                .forEach(object -> {
                    String id = destination.getText("name", "own") + " " + object.kind() + " " + object.namespace()
                            + "/" + object.name();
                    assertThat(applicationsByObject.put(id, application.name()))
                            .as(id + " has two Applications")
                            .isNull();
                    assertThat(DnsNames.toSubdomain(object.name())).isEqualTo(object.name());
                    if (object.kind().equals("Application")) {
                        collectObjects(object, applicationsByObject);
                    }
                });
    }

    Map<String, String> getPublishedConfigs() {
        return Maps.filterKeys(getPublishedObjects(), id -> id.contains(" Config "));
    }

    String readPublishedFile(String pathFragment) {
        return Iterables.getOnlyElement(
                Maps.filterKeys(repos.output, path -> path.startsWith(ROOT) && path.contains(pathFragment))
                        .values());
    }
}
