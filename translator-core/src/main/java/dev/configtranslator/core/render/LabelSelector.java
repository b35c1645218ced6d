package dev.configtranslator.core.render;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A Kubernetes label selector. A selector with no {@code terms} matches all labels. */
record LabelSelector(List<Predicate<Mapping>> terms) {
    static LabelSelector of(Mapping selector) {
        selector.rejectUnknownKeys("targetSelector", Set.of("matchLabels", "matchExpressions"));
        var terms = new ArrayList<Predicate<Mapping>>();
        Mapping matchLabels = selector.getMapping("matchLabels");
        matchLabels.entries().keySet().forEach(key -> terms.add(createInTerm(key, List.of(matchLabels.getText(key)))));
        for (Mapping expression : selector.getMappings("matchExpressions")) {
            expression.rejectUnknownKeys("an item of matchExpressions", Set.of("key", "operator", "values"));
            String key = expression.getText("key");
            terms.add(
                    switch (expression.getText("operator")) {
                        case "In" -> createInTerm(key, readValues(expression));
                        case "NotIn" ->
                            createInTerm(key, readValues(expression)).negate();
                        case "Exists" -> labels -> labels.entries().containsKey(key);
                        case "DoesNotExist" -> labels -> !labels.entries().containsKey(key);
                        default ->
                            throw expression.createInvalidValueError("operator", "In, NotIn, Exists or DoesNotExist");
                    });
        }
        return new LabelSelector(terms);
    }

    boolean matches(Mapping labels) {
        return terms.stream().allMatch(term -> term.test(labels));
    }

    private static List<String> readValues(Mapping expression) {
        expression.getRequired("values");
        return DocumentNodes.getTextList(expression, "values");
    }

    private static Predicate<Mapping> createInTerm(String key, List<String> values) {
        return labels -> labels.get(key) instanceof Scalar value && values.contains(value.text());
    }
}
