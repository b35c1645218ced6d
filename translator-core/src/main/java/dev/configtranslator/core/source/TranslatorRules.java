package dev.configtranslator.core.source;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.manifest.NameValidator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The optional sections of a translator.yaml. Expressions are stored as text.
 *
 * @param schema the spec schema as JSON text; empty if there is none
 */
public record TranslatorRules(
        String schema, List<AllocationRule> allocationRules, List<ClaimRule> claimRules, List<Policy> policies) {
    static final Set<String> SECTIONS = Set.of("schema", "allocate", "claims", "policies");

    /**
     * A Pebble expression. {@code line} is its line in the translator.yaml, and is valid only while that file is being
     * loaded.
     */
    public record Expression(String text, int line) {
        static @Nullable Expression readOptional(Mapping rule, String key) {
            return rule.get(key) == null
                    ? null
                    : new Expression(rule.getText(key), rule.getRequired(key).line());
        }

        static List<Expression> readAll(Mapping rule, String key) {
            return rule.get(key) == null
                    ? List.of()
                    : DocumentNodes.toItemList(rule.getRequired(key)).stream()
                            .map(item -> new Expression(item.asText(key), item.line()))
                            .toList();
        }
    }

    /**
     * Allocates {@code field}, a dotted path under spec, from {@code pool}, and claims the value on {@code devices}, or
     * globally if there are none.
     */
    public record AllocationRule(
            String field,
            String pool,
            List<Expression> devices,
            @Nullable Expression when) {
        private static final Pattern FIELD = Pattern.compile("[\\w-]+(\\.[\\w-]+)*");

        static AllocationRule of(Mapping rule) {
            validateKeys(rule, "an item of allocate", Set.of("field", "pool", "router", "when"));
            String field = rule.getText("field").replaceFirst("^spec\\.", "");
            if (!FIELD.matcher(field).matches()) {
                throw rule.createInvalidValueError("field", "a field of spec, such as pseudowire or uplink.address");
            }
            return new AllocationRule(
                    field,
                    NameValidator.getValidName(rule, "pool"),
                    Expression.readAll(rule, "router"),
                    Expression.readOptional(rule, "when"));
        }
    }

    /** One item of {@code claims}. It has either {@code port}, or {@code id} and {@code value}. */
    public record ClaimRule(
            List<Expression> forEachItems,
            @Nullable Expression when,
            List<Expression> devices,
            @Nullable Expression port,
            @Nullable Expression vlan,
            @Nullable Expression bandwidth,
            String id,
            @Nullable Expression value) {
        static ClaimRule of(Mapping rule) {
            validateKeys(
                    rule,
                    "an item of claims",
                    Set.of("each", "when", "router", "port", "vlan", "bandwidth", "id", "value"));
            Predicate<String> hasKey = key -> rule.get(key) != null;
            boolean isPortClaim = hasKey.test("port")
                    && hasKey.test("router")
                    && Stream.of("id", "value").noneMatch(hasKey);
            boolean isIdClaim = hasKey.test("id")
                    && hasKey.test("value")
                    && Stream.of("port", "vlan", "bandwidth").noneMatch(hasKey);
            if (!isPortClaim && !isIdClaim) {
                throw new InputException(
                        rule.line(),
                        "a claim has router and port, with or without vlan and bandwidth; or it has id and value");
            }
            return new ClaimRule(
                    Expression.readAll(rule, "each"),
                    Expression.readOptional(rule, "when"),
                    Expression.readAll(rule, "router"),
                    Expression.readOptional(rule, "port"),
                    Expression.readOptional(rule, "vlan"),
                    Expression.readOptional(rule, "bandwidth"),
                    isPortClaim ? "" : NameValidator.getValidName(rule, "id"),
                    Expression.readOptional(rule, "value"));
        }
    }

    /** A CEL expression that must be true, and the error message if it is false. */
    public record Policy(String rule, String message, int line) {
        static Policy of(Mapping policy) {
            policy.rejectUnknownKeys("an item of policies", Set.of("rule", "message"));
            return new Policy(
                    policy.getText("rule"),
                    policy.getText("message"),
                    policy.getRequired("rule").line());
        }
    }

    /**
     * Rejects unknown keys and null values. A null value would silently change the claim, for example from one VLAN to
     * the whole port.
     */
    private static void validateKeys(Mapping rule, String name, Set<String> allowedKeys) {
        rule.rejectUnknownKeys(name, allowedKeys);
        rule.entries().forEach((key, value) -> {
            if (value.isNull()) {
                throw new InputException(value.line(), key + " is empty; give it a value, or leave it out");
            }
        });
    }

    static TranslatorRules of(Mapping spec) {
        return new TranslatorRules(
                spec.getText("schema", ""),
                spec.getMappings("allocate").stream().map(AllocationRule::of).toList(),
                spec.getMappings("claims").stream().map(ClaimRule::of).toList(),
                spec.getMappings("policies").stream().map(Policy::of).toList());
    }

    public List<Expression> getExpressions() {
        var expressions = new ArrayList<@Nullable Expression>();
        for (AllocationRule rule : allocationRules) {
            expressions.addAll(rule.devices());
            expressions.add(rule.when());
        }
        for (ClaimRule rule : claimRules) {
            expressions.addAll(rule.forEachItems());
            expressions.addAll(rule.devices());
            expressions.addAll(Arrays.asList(rule.when(), rule.port(), rule.vlan(), rule.bandwidth(), rule.value()));
        }
        return expressions.stream().filter(Objects::nonNull).toList();
    }
}
