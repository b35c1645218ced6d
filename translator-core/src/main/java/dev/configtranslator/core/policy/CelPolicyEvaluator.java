package dev.configtranslator.core.policy;

import com.google.common.collect.Maps;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.configtranslator.core.source.TranslatorRules;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Evaluates the compiled CEL policies of one kind. Thread-safe. */
public final class CelPolicyEvaluator {
    private static final int MAX_ITERATIONS = 2_000_000;
    private static final MapType DOCUMENT_TYPE = MapType.create(SimpleType.STRING, SimpleType.DYN);
    private static final Cel CEL = CelFactory.standardCelBuilder()
            .setOptions(CelOptions.current()
                    .enableHeterogeneousNumericComparisons(true)
                    .comprehensionMaxIterations(MAX_ITERATIONS)
                    .build())
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addCompilerLibraries(CelExtensions.strings())
            .addRuntimeLibraries(CelExtensions.strings())
            .addVar("metadata", DOCUMENT_TYPE)
            .addVar("spec", DOCUMENT_TYPE)
            .addVar("nodes", ListType.create(DOCUMENT_TYPE))
            .setResultType(SimpleType.BOOL)
            .build();

    private final Map<TranslatorRules.Policy, CelRuntime.Program> programs = new LinkedHashMap<>();

    private CelPolicyEvaluator() {}

    /** Compiles {@code policies}. Throws {@link InputException} for a rule that does not compile. */
    public static CelPolicyEvaluator compilePolicies(List<TranslatorRules.Policy> policies) {
        var evaluator = new CelPolicyEvaluator();
        for (TranslatorRules.Policy policy : policies) {
            try {
                evaluator.programs.put(
                        policy, CEL.createProgram(CEL.compile(policy.rule()).getAst()));
            } catch (CelValidationException e) {
                throw new InputException(
                        policy.line(),
                        "the rule is not valid CEL: "
                                + MessageFormatter.toSingleLine(
                                        e.getErrors().getFirst().getMessage()));
            } catch (CelEvaluationException e) {
                throw new InputException(
                        policy.line(), "the rule cannot be run: " + MessageFormatter.describeRootCause(e));
            }
        }
        return evaluator;
    }

    /** Returns a finding for each violated rule. A rule whose evaluation fails counts as violated. */
    public List<Finding> getViolations(Mapping resource, List<Mapping> nodes) {
        Map<String, Object> variables = Map.of(
                "metadata", toCelValue(withDefaultMetadata(resource).getMapping("metadata")),
                "spec", toCelValue(resource.getMapping("spec")),
                "nodes",
                        nodes.stream()
                                .map(node -> toCelValue(withDefaultMetadata(node)))
                                .toList());
        var violations = new ArrayList<Finding>();
        programs.forEach((policy, program) -> {
            Reason reason = Reason.of(ReasonCode.POLICY_VIOLATION, policy.message());
            try {
                if (!Boolean.TRUE.equals(program.eval(variables))) {
                    violations.add(new Finding(0, policy.message(), reason));
                }
            } catch (CelEvaluationException e) {
                violations.add(new Finding(
                        0,
                        policy.message() + " (the rule cannot be evaluated: "
                                + MessageFormatter.toSingleLine(String.valueOf(e.getMessage())) + ")",
                        reason.withKeys(e.getMessage())));
            }
        });
        return violations;
    }

    /**
     * Adds empty {@code labels} and {@code annotations} if they are missing, so a rule can test for a key without first
     * calling {@code has()}.
     */
    private static Mapping withDefaultMetadata(Mapping document) {
        Mapping metadata = document.getMapping("metadata");
        return document.withEntry(
                "metadata",
                metadata.withEntry("labels", metadata.getMapping("labels"))
                        .withEntry("annotations", metadata.getMapping("annotations")));
    }

    private static Object toCelValue(DocumentNode node) {
        return switch (node) {
            case Mapping mapping ->
                Maps.transformValues(
                        Maps.filterValues(mapping.entries(), value -> !value.isNull()), CelPolicyEvaluator::toCelValue);
            case Sequence list ->
                list.items().stream().map(CelPolicyEvaluator::toCelValue).toList();
            case Scalar scalar when scalar.isNull() -> dev.cel.common.values.NullValue.NULL_VALUE;
            case Scalar scalar when scalar.isInteger() -> Long.valueOf(scalar.text());
            case Scalar scalar when scalar.kind() == Scalar.Kind.NUMBER -> Double.valueOf(scalar.text());
            case Scalar scalar -> scalar.isText() ? scalar.text() : Boolean.valueOf(scalar.text());
        };
    }
}
