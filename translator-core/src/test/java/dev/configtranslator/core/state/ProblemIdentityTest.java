package dev.configtranslator.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stored problem is identified by its reasons, whichever version worded its messages. */
class ProblemIdentityTest {
    private static final String TEMPLATE = "translators/Note/t.peb";
    private static final String UNKNOWN_NODE_EXPRESSION = "spec.peer | nodeLoopback";

    /** The findings that release 0.1.0 stored for {@link #UNKNOWN_NODE_EXPRESSION}. */
    private static final String RELEASE_FINDINGS = """
            "findings":[{"line":4,"message":"Note a: unknown Node \\"edge09\\"; correct the name, or add that Node \
            (translators/Note/t.peb:8)"}]""";

    private final InMemoryRepositories repositories = new InMemoryRepositories();

    private void translateFailingResource(String expression) {
        repositories.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Note", "", ResourceFixtures.createDescriptionTemplate(expression)));
        repositories.source.put(
                "services/a.yaml", ResourceFixtures.createResource("Note", "a", "peer: edge09, other: edge08"));
        assertThat(repositories.runTranslation().hasNewProblems()).isTrue();
        repositories.source.put("README.md", "a later commit");
        assertThat(repositories.runTranslation().hasNewProblems()).isFalse();
    }

    private void editStoredProblem(UnaryOperator<String> edit) {
        Map<String, String> before = Map.copyOf(repositories.output);
        repositories.output.replaceAll((_, text) -> text.contains("\"findings\":") ? edit.apply(text) : text);
        assertThat(repositories.output).isNotEqualTo(before);
    }

    private void storeProblemWithOtherWording(boolean storedByRelease) {
        translateFailingResource(UNKNOWN_NODE_EXPRESSION);
        editStoredProblem(text -> storedByRelease
                ? text.substring(0, text.indexOf("\"findings\":"))
                        + RELEASE_FINDINGS
                        + text.substring(text.indexOf(",\"basis\":"))
                : text.replace("\"message\":\"", "\"message\":\"earlier wording: "));
    }

    private TranslationResult translateWithExpression(String expression) {
        repositories.source.put(
                TEMPLATE, "{# moves every line #}\n\n" + ResourceFixtures.createDescriptionTemplate(expression));
        return repositories.runTranslation();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writesNothingWhenOnlyWordingDiffers(boolean storedByRelease) {
        storeProblemWithOtherWording(storedByRelease);
        Map<String, String> expected = Map.copyOf(repositories.output);

        TranslationResult result = repositories.runTranslation(true, true, 0);

        assertThat(result.problems()).hasSize(1);
        assertThat(result.hasNewProblems()).isFalse();
        assertThat(repositories.output).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void succeedsAndStoresReasonWhenLaterCommitRepeatsError(boolean storedByRelease) {
        storeProblemWithOtherWording(storedByRelease);

        assertThat(translateWithExpression(UNKNOWN_NODE_EXPRESSION).hasNewProblems())
                .isFalse();
        assertThat(String.join("", repositories.output.values()))
                .contains("\"reason\":\"unknown_node\",\"relatedKeys\":[\"edge09\"")
                .doesNotContain("earlier wording");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void failsWhenErrorConcernsAnotherValue(boolean storedByRelease) {
        storeProblemWithOtherWording(storedByRelease);

        assertThat(translateWithExpression("spec.other | nodeLoopback").hasNewProblems())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void failsWhenErrorHasAnotherReasonCode(boolean storedByRelease) {
        storeProblemWithOtherWording(storedByRelease);

        assertThat(translateWithExpression("1 / 0").hasNewProblems()).isTrue();
    }

    @Test
    void keepsReleaseProblemWhoseValueDescriptionWasReworded() {
        repositories.source.put("services/a.yaml", "<<: 1\n");
        repositories.runTranslation();
        repositories.source.put("README.md", "a later commit");
        repositories.runTranslation();
        editStoredProblem(text -> text.replaceFirst(
                "\"message\":.*(?=}],\"basis\":)",
                Matcher.quoteReplacement("\"message\":\"what << merges must be a mapping, but is \\\"1\\\"\"")));
        Map<String, String> expected = Map.copyOf(repositories.output);

        TranslationResult result = repositories.runTranslation();

        assertThat(result.problems()).hasSize(1);
        assertThat(result.hasNewProblems()).isFalse();
        assertThat(repositories.output).isEqualTo(expected);
    }

    @Test
    void distinguishesUnclassifiedErrorsByTemplateLineContent() {
        translateFailingResource("1 / 0");

        assertThat(translateWithExpression("1 / 0").hasNewProblems()).isFalse();
        assertThat(translateWithExpression("spec.peer + 1").hasNewProblems()).isTrue();
    }

    @Test
    void recognizesDuplicateWithAndWithoutReasonCode() {
        ResourceId id = ResourceId.ofNode("edge01");
        repositories.runTranslation();
        repositories.source.put("nodes/copy.yaml", repositories.source.get("nodes/edge01.yaml"));
        Finding current =
                repositories.runTranslation().problems().getFirst().findings().getFirst();

        assertThat(new Finding(1, "reworded", current.reason()).reportsDuplicateOf(id))
                .isTrue();
        assertThat(current.reportsDuplicateOf(ResourceId.ofNode("edge02"))).isFalse();
        assertThat(new Finding(1, "Node edge01 is already defined in a.yaml:1", null).reportsDuplicateOf(id))
                .isTrue();
    }
}
