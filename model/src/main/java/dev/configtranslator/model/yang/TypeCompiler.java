package dev.configtranslator.model.yang;

import com.google.common.collect.Range;
import dev.configtranslator.model.yang.LeafType.Interval;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.opendaylight.yangtools.yang.common.QName;
import org.opendaylight.yangtools.yang.model.api.EffectiveModelContext;
import org.opendaylight.yangtools.yang.model.api.IdentitySchemaNode;
import org.opendaylight.yangtools.yang.model.api.TypeAware;
import org.opendaylight.yangtools.yang.model.api.TypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.BinaryTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.BitsTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.BooleanTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.DecimalTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.EmptyTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.EnumTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.IdentityrefTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.Int64TypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.LeafrefTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.RangeRestrictedTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.StringTypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.Uint64TypeDefinition;
import org.opendaylight.yangtools.yang.model.api.type.UnionTypeDefinition;
import org.opendaylight.yangtools.yang.model.util.SchemaInferenceStack;

/** Compiles yangtools types to {@link LeafType}s, interning equal ones. */
final class TypeCompiler {
    private static final LeafType UNRESTRICTED_STRING = new LeafType.StringType(List.of(), List.of());

    private final EffectiveModelContext context;
    private final Map<LeafType, LeafType> internedTypes = new HashMap<>();
    private final Map<String, Pattern> patterns = new HashMap<>();

    TypeCompiler(EffectiveModelContext context) {
        this.context = context;
    }

    String getModuleName(QName name) {
        return context.findModule(name.getModule()).orElseThrow().getName();
    }

    /** {@code stack} must be positioned at the leaf, from which a leafref path is resolved. */
    LeafType compileType(TypeDefinition<?> type, SchemaInferenceStack stack) {
        LeafType compiledType = switch (type) {
            case StringTypeDefinition stringType -> compileStringType(stringType);
            case DecimalTypeDefinition decimal ->
                new LeafType.NumericType(getRanges(decimal), decimal.getFractionDigits(), true);
            case RangeRestrictedTypeDefinition<?, ?> integer ->
                new LeafType.NumericType(
                        getRanges(integer),
                        0,
                        type instanceof Int64TypeDefinition || type instanceof Uint64TypeDefinition);
            case EnumTypeDefinition enumType ->
                new LeafType.EnumerationType(enumType.getValues().stream()
                        .map(value -> value.getName())
                        .toList());
            case BitsTypeDefinition bits ->
                new LeafType.BitsType(
                        bits.getBits().stream().map(bit -> bit.getName()).toList());
            case UnionTypeDefinition union ->
                new LeafType.UnionType(union.getTypes().stream()
                        .map(member -> compileType(member, stack))
                        .toList());
            case IdentityrefTypeDefinition reference ->
                new LeafType.IdentityRefType(reference.getIdentities().stream()
                        .flatMap(this::getDerivedIdentities)
                        .distinct()
                        .sorted()
                        .toList());
            case LeafrefTypeDefinition reference -> compileLeafrefTarget(reference, stack.copy());
            case BooleanTypeDefinition _ -> LeafType.SimpleType.BOOLEAN;
            case EmptyTypeDefinition _ -> LeafType.SimpleType.EMPTY;
            case BinaryTypeDefinition _ -> LeafType.SimpleType.BINARY;
            default -> UNRESTRICTED_STRING;
        };
        return internedTypes.computeIfAbsent(compiledType, newType -> newType);
    }

    private LeafType compileLeafrefTarget(LeafrefTypeDefinition reference, SchemaInferenceStack stack) {
        try {
            return compileType(
                    ((TypeAware) stack.resolvePathExpression(reference.getPathStatement())).getType(), stack);
        } catch (IllegalArgumentException | IllegalStateException | UnsupportedOperationException _) {
            // The target's module is not loaded, so only the device can validate the value.
            return UNRESTRICTED_STRING;
        }
    }

    private LeafType compileStringType(StringTypeDefinition type) {
        var restrictions = new ArrayList<LeafType.PatternRestriction>();
        // yangtools lists only a type's own patterns, but those of its base types also apply.
        for (StringTypeDefinition currentType = type; currentType != null; currentType = currentType.getBaseType()) {
            for (var constraint : currentType.getPatternConstraints()) {
                if (restrictions.stream()
                        .noneMatch(existing -> existing.source().equals(constraint.getRegularExpressionString()))) {
                    restrictions.add(new LeafType.PatternRestriction(
                            patterns.computeIfAbsent(constraint.getJavaPatternString(), Pattern::compile),
                            constraint.getModifier().isPresent(),
                            currentType.getQName().getLocalName(),
                            constraint.getRegularExpressionString()));
                }
            }
        }
        List<Interval> lengths = type.getLengthConstraint()
                .map(length -> toIntervals(length.getAllowedRanges().asRanges()))
                .orElse(List.of());
        boolean isLengthUnrestricted =
                lengths.equals(List.of(new Interval(BigDecimal.ZERO, BigDecimal.valueOf(Integer.MAX_VALUE))));
        return new LeafType.StringType(isLengthUnrestricted ? List.of() : lengths, List.copyOf(restrictions));
    }

    private static List<Interval> getRanges(RangeRestrictedTypeDefinition<?, ?> type) {
        return toIntervals(
                type.getRangeConstraint().orElseThrow().getAllowedRanges().asRanges());
    }

    private static List<Interval> toIntervals(Set<? extends Range<?>> ranges) {
        return ranges.stream()
                .map(range -> new Interval(
                        new BigDecimal(range.lowerEndpoint().toString()),
                        new BigDecimal(range.upperEndpoint().toString())))
                .toList();
    }

    private Stream<String> getDerivedIdentities(IdentitySchemaNode base) {
        return context.getDerivedIdentities(base).stream()
                .flatMap(identity -> Stream.concat(
                        Stream.of(getModuleName(identity.getQName()) + ":"
                                + identity.getQName().getLocalName()),
                        getDerivedIdentities(identity)));
    }
}
