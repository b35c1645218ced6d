package dev.configtranslator.core.render;

import com.google.common.base.Suppliers;
import dev.configtranslator.core.policy.CelPolicyEvaluator;
import dev.configtranslator.core.schema.SpecSchema;
import dev.configtranslator.core.source.TranslatorRules;
import dev.configtranslator.core.source.TranslatorSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** This instance's translators, spec schema and policies for one kind. The schema and policies are compiled lazily. */
final class KindDefinition {
    private final List<TranslatorSpec> translators;
    private final Supplier<Optional<SpecSchema>> schema;
    private final Supplier<Optional<CelPolicyEvaluator>> policies;

    KindDefinition(List<TranslatorSpec> translators) {
        this.translators = translators;
        List<String> schemaTexts = translators.stream()
                .map(translator -> translator.rules().schema())
                .filter(text -> !text.isEmpty())
                .toList();
        List<TranslatorRules.Policy> policyRules = translators.stream()
                .flatMap(translator -> translator.rules().policies().stream())
                .toList();
        schema = Suppliers.memoize(
                () -> schemaTexts.isEmpty() ? Optional.empty() : Optional.of(new SpecSchema(schemaTexts)));
        policies = Suppliers.memoize(() -> policyRules.isEmpty()
                ? Optional.empty()
                : Optional.of(CelPolicyEvaluator.compilePolicies(policyRules)));
    }

    List<TranslatorSpec> getTranslators() {
        return translators;
    }

    Optional<SpecSchema> findSpecSchema() {
        return schema.get();
    }

    Optional<CelPolicyEvaluator> findPolicyEvaluator() {
        return policies.get();
    }

    boolean hasNoTemplates() {
        return translators.stream()
                .allMatch(translator -> translator.templateNames().isEmpty());
    }
}
