package dev.configtranslator.core.render;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.configtranslator.core.claim.AllocationRequest;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.source.TranslatorRules;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.template.TemplateEngine;
import dev.configtranslator.core.template.TemplateException;
import dev.configtranslator.core.template.TemplateLocation;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates the {@code allocate} and {@code claims} sections of one resource's translators. */
final class ClaimEvaluator {
    private static final int MAX_VLAN = 4094;
    private static final long MAX_BANDWIDTH = 1_000_000_000;

    private final ResourceTreeRenderer treeRenderer;
    private final ResourceId resourceId;
    private final ResourceClaims previousClaims;
    private final DependencyTracker dependencyTracker;
    private final List<Claim> claims = new ArrayList<>();
    private final List<ResourceClaims.Allocation> allocations = new ArrayList<>();

    ClaimEvaluator(
            ResourceTreeRenderer treeRenderer,
            ResourceId resourceId,
            ResourceClaims previousClaims,
            DependencyTracker dependencyTracker) {
        this.treeRenderer = treeRenderer;
        this.resourceId = resourceId;
        this.previousClaims = previousClaims;
        this.dependencyTracker = dependencyTracker;
    }

    List<Claim> getClaims() {
        return List.copyOf(claims);
    }

    List<ResourceClaims.Allocation> getAllocations() {
        return List.copyOf(allocations);
    }

    /**
     * Returns {@code document} with the available values set. Adds an {@link AllocationRequest} to {@code treeRenderer}
     * for each missing value.
     */
    Mapping applyAllocations(KindDefinition kindDefinition, Mapping document) {
        Mapping updatedDocument = document;
        var processedFields = new HashSet<String>();
        for (TranslatorSpec translator : kindDefinition.getTranslators()) {
            for (TranslatorRules.AllocationRule rule : translator.rules().allocationRules()) {
                if (evaluateCondition(rule.when(), document, translator) && processedFields.add(rule.field())) {
                    List<String> path = Splitter.on('.').splitToList("spec." + rule.field());
                    List<String> devices = evaluateDevices(rule.devices(), document, translator);
                    DocumentNode explicitValue = findField(document, path);
                    String value = explicitValue != null
                            ? canonicalizeValue(explicitValue, rule.field())
                            : resolveAllocation(rule, devices);
                    if (value != null) {
                        claims.addAll(Claim.createIds(rule.pool(), value, devices));
                        // Render the canonical value that is claimed. Otherwise two notations of one value could reach
                        // the same device.
                        updatedDocument = withField(
                                updatedDocument,
                                path,
                                Scalar.parsePlain(value, (explicitValue != null ? explicitValue : document).line()));
                    }
                }
            }
        }
        return updatedDocument;
    }

    private @Nullable String resolveAllocation(TranslatorRules.AllocationRule rule, List<String> devices) {
        String previousValue = previousClaims.allocations().stream()
                .filter(allocation -> allocation.field().equals(rule.field()))
                .map(ResourceClaims.Allocation::value)
                .findFirst()
                .orElse(null);
        var fieldRef = new AllocationRequest.FieldRef(resourceId, rule.field());
        String value = treeRenderer.findAllocatedValue(fieldRef);
        if (value == null
                && previousValue != null
                && previousClaims.claims().containsAll(Claim.createIds(rule.pool(), previousValue, devices))) {
            value = previousValue;
        }
        if (value != null) {
            allocations.add(new ResourceClaims.Allocation(rule.field(), rule.pool(), value));
        } else if (treeRenderer.root.id().isNode()) {
            throw new InputException("pool values cannot be allocated to a Node; set spec." + rule.field());
        } else {
            List<String> previousValues = previousClaims.claims().stream()
                    .filter(claim -> claim instanceof Claim.Id id && id.name().equals(rule.pool()))
                    .map(Claim::getSourceValue)
                    .distinct()
                    .toList();
            treeRenderer.allocationRequests.add(
                    new AllocationRequest(fieldRef, rule.pool(), devices, previousValue, previousValues));
        }
        return value;
    }

    private static @Nullable DocumentNode findField(Mapping parent, List<String> path) {
        return path.size() == 1
                ? parent.get(path.getFirst())
                : findField(parent.getMapping(path.getFirst()), path.subList(1, path.size()));
    }

    private static Mapping withField(Mapping parent, List<String> path, DocumentNode value) {
        return parent.withEntry(
                path.getFirst(),
                path.size() == 1
                        ? value
                        : withField(parent.getMapping(path.getFirst()), path.subList(1, path.size()), value));
    }

    private static String canonicalizeValue(DocumentNode value, String name) {
        try {
            return Claim.Id.canonicalize(value.asText(name));
        } catch (InputException e) {
            throw new InputException(value.line(), e.getMessage(), e.getReason());
        }
    }

    void evaluateClaims(KindDefinition kindDefinition, Mapping document) {
        for (TranslatorSpec translator : kindDefinition.getTranslators()) {
            for (TranslatorRules.ClaimRule rule : translator.rules().claimRules()) {
                List<Mapping> scopes = rule.forEachItems().isEmpty()
                        ? List.of(document)
                        : evaluateExpressions(rule.forEachItems(), document, translator)
                                .map(item -> document.withEntry("it", item))
                                .toList();
                var seenClaims = new HashSet<Claim>();
                for (Mapping scope : scopes) {
                    for (Claim claim : evaluateCondition(rule.when(), scope, translator)
                            ? evaluateClaimRule(rule, scope, translator)
                            : List.<Claim>of()) {
                        addClaim(claim, seenClaims.add(claim));
                    }
                }
            }
        }
    }

    private void addClaim(Claim claim, boolean isFirst) {
        if (!isFirst && (claim instanceof Claim.Port || claim instanceof Claim.Vlan)) {
            throw new InputException(0, "it requests " + claim + " twice", claim.toConflictReason());
        }
        if (isFirst || claim instanceof Claim.Bandwidth) {
            claims.add(claim);
        }
    }

    private List<Claim> evaluateClaimRule(TranslatorRules.ClaimRule rule, Mapping scope, TranslatorSpec translator) {
        List<String> devices = evaluateDevices(rule.devices(), scope, translator);
        if (rule.value() != null) {
            return Claim.createIds(
                    rule.id(),
                    canonicalizeValue(evaluateExpression(rule.value(), scope, translator), "a claim's value"),
                    devices);
        }
        String portName = dependencyTracker.canonicalizeInterfaceName(
                evaluateExpression(requireNonNull(rule.port()), scope, translator)
                        .asText("a claim's port"));
        var portClaims = new ArrayList<Claim>();
        for (String device : devices) {
            var port = new Claim.Port(device, portName);
            if (rule.vlan() != null) {
                portClaims.add(new Claim.Vlan(
                        port, parseNumber(evaluateExpression(rule.vlan(), scope, translator), "a VLAN", MAX_VLAN)));
            }
            if (rule.bandwidth() != null) {
                // Throws if the capacity is unknown.
                treeRenderer.renderer.nodes().getBandwidth(port);
                portClaims.add(new Claim.Bandwidth(
                        port,
                        parseNumber(
                                evaluateExpression(rule.bandwidth(), scope, translator),
                                "a bandwidth in Mbit/s",
                                MAX_BANDWIDTH)));
            }
            if (rule.vlan() == null && rule.bandwidth() == null) {
                portClaims.add(port);
            }
        }
        return portClaims;
    }

    private static long parseNumber(DocumentNode value, String description, long max) {
        Long number = Longs.tryParse(value.asText(description));
        if (number == null || number < 1 || number > max) {
            throw new InputException(
                            description + " must be an integer from 1 to " + max + ", but is " + value.describeValue())
                    .withReason(ReasonCode.INVALID_VALUE, value.getScalarText());
        }
        return number;
    }

    private List<String> evaluateDevices(
            List<TranslatorRules.Expression> expressions, Mapping scope, TranslatorSpec translator) {
        if (expressions.isEmpty()) {
            return List.of(Claim.ALL_DEVICES);
        }
        List<String> devices = evaluateExpressions(expressions, scope, translator)
                .map(name -> name.asText("a device name"))
                .distinct()
                .sorted()
                .toList();
        if (devices.isEmpty()) {
            throw new TemplateException(
                    new TemplateLocation(translator.file(), 0),
                    "the router expression evaluates to an empty list; use the when key to skip a rule");
        }
        devices.forEach(dependencyTracker::getNodeRecord);
        return devices;
    }

    private boolean evaluateCondition(
            TranslatorRules.@Nullable Expression condition, Mapping scope, TranslatorSpec translator) {
        return condition == null || TemplateEngine.isTrue(evaluateExpression(condition, scope, translator));
    }

    private Stream<DocumentNode> evaluateExpressions(
            List<TranslatorRules.Expression> expressions, Mapping scope, TranslatorSpec translator) {
        return expressions.stream()
                .flatMap(expression ->
                        DocumentNodes.toItemList(evaluateExpression(expression, scope, translator)).stream());
    }

    private DocumentNode evaluateExpression(
            TranslatorRules.Expression expression, Mapping scope, TranslatorSpec translator) {
        try {
            return treeRenderer
                    .renderer
                    .templateEngine()
                    .evaluateExpression(expression.text(), scope, dependencyTracker);
        } catch (TemplateException e) {
            throw new TemplateException(
                    new TemplateLocation(translator.file(), 0),
                    e.getDetail() + ", in " + expression.text(),
                    e.getStructuredReason().withKeys(expression.text()));
        }
    }
}
