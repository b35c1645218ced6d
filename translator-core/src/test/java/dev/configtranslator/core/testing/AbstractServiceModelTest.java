package dev.configtranslator.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.core.pipeline.TranslationResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Base class with the fixture and assertions shared by the service model tests. */
public abstract class AbstractServiceModelTest {
    protected final InMemoryRepositories repos = new InMemoryRepositories();

    protected void putService(String name, String text) {
        repos.source.put("services/" + name + ".yaml", text);
    }

    protected void removeService(String name) {
        assertThat(repos.source.remove("services/" + name + ".yaml")).isNotNull();
    }

    protected void putPool(String name, String spec) {
        repos.source.computeIfPresent(
                "pools/pools.yaml", (_, text) -> text.replace("name: " + name + "\n", "name: old-" + name + "\n"));
        repos.source.put("pools/" + name + ".yaml", ResourceFixtures.createResource("Pool", name, spec));
    }

    protected TranslationResult translateSuccessfully() {
        TranslationResult result = repos.runTranslation();
        assertThat(InMemoryRepositories.formatProblems(result)).isEmpty();
        return result;
    }

    /**
     * Translates, and asserts that there is exactly one error, that it contains {@code messageFragments}, and that no
     * manifest outside {@code infra/} changed.
     */
    protected void assertRejected(String... messageFragments) {
        var previousManifests = Maps.filterKeys(repos.getManifests(), path -> !path.contains("/infra/"));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains(messageFragments);
        assertThat(Maps.filterKeys(repos.getManifests(), path -> !path.contains("/infra/")))
                .isEqualTo(previousManifests);
    }

    /** Returns the value of {@code key} in the first manifest whose path contains {@code pathFragment}. */
    protected String getManifestValue(String pathFragment, String key) {
        String manifest = Maps.filterKeys(repos.getManifests(), path -> path.contains(pathFragment))
                .values()
                .iterator()
                .next();
        Matcher matcher = Pattern.compile("[ -]" + key + ": \"?([^\"\n]*)").matcher(manifest);
        assertThat(matcher.find()).as(manifest).isTrue();
        return matcher.group(1);
    }

    protected String getPseudowireId(String service) {
        return getManifestValue("/service-" + service + "-", "pseudowire-id");
    }
}
