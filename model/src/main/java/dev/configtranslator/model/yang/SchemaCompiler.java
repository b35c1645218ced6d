package dev.configtranslator.model.yang;

import dev.configtranslator.model.yang.SchemaNode.Kind;
import dev.configtranslator.model.yang.SchemaNode.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opendaylight.yangtools.yang.common.Revision;
import org.opendaylight.yangtools.yang.model.api.CaseSchemaNode;
import org.opendaylight.yangtools.yang.model.api.ChoiceSchemaNode;
import org.opendaylight.yangtools.yang.model.api.ContainerSchemaNode;
import org.opendaylight.yangtools.yang.model.api.DataNodeContainer;
import org.opendaylight.yangtools.yang.model.api.DataSchemaNode;
import org.opendaylight.yangtools.yang.model.api.EffectiveModelContext;
import org.opendaylight.yangtools.yang.model.api.LeafListSchemaNode;
import org.opendaylight.yangtools.yang.model.api.LeafSchemaNode;
import org.opendaylight.yangtools.yang.model.api.ListSchemaNode;
import org.opendaylight.yangtools.yang.model.api.TypeDefinition;
import org.opendaylight.yangtools.yang.model.util.SchemaInferenceStack;

/** Compiles the yangtools model to {@link SchemaNode}s, which are compact and cacheable. */
final class SchemaCompiler {
    private final TypeCompiler typeCompiler;
    private final SchemaInferenceStack stack;
    private final SchemaRules rules;

    private SchemaCompiler(EffectiveModelContext context, SchemaRules rules) {
        this.rules = rules;
        typeCompiler = new TypeCompiler(context);
        stack = SchemaInferenceStack.of(context);
    }

    static Schema compileSchema(
            EffectiveModelContext context, SchemaRules rules, List<Schema.RejectedFile> rejectedFiles) {
        var revisions = new TreeMap<String, String>();
        context.getModules()
                .forEach(module -> revisions.put(
                        module.getName(),
                        module.getRevision().map(Revision::toString).orElse("")));
        var topLevelNodes = new TreeMap<String, List<SchemaNode>>();
        new SchemaCompiler(context, rules).addChildren(context, Map.of(), topLevelNodes);
        return new Schema(SchemaNode.createRoot(topLevelNodes), revisions, rejectedFiles);
    }

    private void addChildren(
            DataNodeContainer parent, Map<String, String> cases, Map<String, List<SchemaNode>> childrenByName) {
        for (DataSchemaNode child : parent.getChildNodes()) {
            stack.enterSchemaTree(child.getQName());
            if (child instanceof ChoiceSchemaNode choice) {
                for (CaseSchemaNode caseNode : choice.getCases()) {
                    var nestedCases = new HashMap<>(cases);
                    nestedCases.put(
                            choice.getQName().getLocalName(),
                            caseNode.getQName().getLocalName());
                    stack.enterSchemaTree(caseNode.getQName());
                    addChildren(caseNode, Map.copyOf(nestedCases), childrenByName);
                    stack.exit();
                }
            } else {
                SchemaNode node = compileNode(child, cases);
                if (node != null) {
                    childrenByName.merge(
                            node.name(),
                            List.of(node),
                            (existingNodes, addedNodes) -> Stream.concat(existingNodes.stream(), addedNodes.stream())
                                    .sorted(Comparator.comparing(SchemaNode::module))
                                    .toList());
                }
            }
            stack.exit();
        }
    }

    /** Returns null for anydata and anyxml, whose content has no schema. */
    private @Nullable SchemaNode compileNode(DataSchemaNode source, Map<String, String> cases) {
        var traits = EnumSet.noneOf(Trait.class);
        if (!source.effectiveConfig().orElse(true)) {
            traits.add(Trait.STATE);
        }
        List<String> keys = List.of();
        LeafType type = LeafType.SimpleType.EMPTY;
        String defaultValue = null;
        Kind kind;
        switch (source) {
            case ContainerSchemaNode container ->
                kind = container.isPresenceContainer() ? Kind.PRESENCE : Kind.CONTAINER;
            case ListSchemaNode list -> {
                kind = Kind.LIST;
                if (list.isUserOrdered()) {
                    traits.add(Trait.USER_ORDERED);
                }
                keys = list.getKeyDefinition().stream()
                        .map(key -> key.getLocalName())
                        .toList();
            }
            case LeafSchemaNode leaf -> {
                kind = Kind.LEAF;
                type = typeCompiler.compileType(leaf.getType(), stack);
                defaultValue =
                        leaf.getType().getDefaultValue().map(Object::toString).orElse(null);
                traits.addAll(rules.inferTraits(describeLeaf(leaf, type)));
                if (leaf.isMandatory() && leaf.getWhenCondition().isEmpty() && cases.isEmpty()) {
                    traits.add(Trait.MANDATORY);
                }
            }
            case LeafListSchemaNode leafList -> {
                kind = Kind.LEAF_LIST;
                type = typeCompiler.compileType(leafList.getType(), stack);
                if (leafList.isUserOrdered()) {
                    traits.add(Trait.USER_ORDERED);
                }
            }
            default -> {
                return null;
            }
        }
        Map<String, List<SchemaNode>> children = Map.of();
        if (source instanceof DataNodeContainer container) {
            // Sorted, because yangtools orders the nodes of augmentations differently in each process.
            var sortedChildren = new TreeMap<String, List<SchemaNode>>();
            addChildren(container, Map.of(), sortedChildren);
            children = new LinkedHashMap<>(sortedChildren);
        }
        return new SchemaNode(
                typeCompiler.getModuleName(source.getQName()),
                source.getQName().getLocalName(),
                kind,
                Set.copyOf(traits),
                keys,
                children,
                cases,
                type,
                defaultValue);
    }

    private LeafDefinition describeLeaf(LeafSchemaNode leaf, LeafType type) {
        var typeNames = new ArrayList<String>();
        for (TypeDefinition<?> currentType = leaf.getType();
                currentType != null;
                currentType = currentType.getBaseType()) {
            typeNames.add(currentType.getQName().getLocalName());
        }
        return new LeafDefinition(
                typeCompiler.getModuleName(leaf.getQName()),
                leaf.getQName().getLocalName(),
                leaf.getDescription(),
                typeNames,
                type);
    }
}
