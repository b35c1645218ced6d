package dev.configtranslator.model.document;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of a YAML or JSON document. */
public sealed interface DocumentNode permits Scalar, Mapping, Sequence {
    /** Returns the 1-based start line, or 0 for a node that was not parsed from text. */
    int line();

    /** Returns this node as a mapping, or throws an {@link InputException} that refers to the node as {@code name}. */
    default Mapping asMapping(String name) {
        if (this instanceof Mapping mapping) {
            return mapping;
        }
        throw new InputException(line(), name + " must be a mapping, but is " + describeValue())
                .withReason(ReasonCode.INVALID_VALUE, getScalarText(), Reason.toFieldKey(name));
    }

    default List<DocumentNode> asList(String name) {
        if (this instanceof Sequence sequence) {
            return sequence.items();
        }
        throw new InputException(line(), name + " must be a list, but is " + describeValue())
                .withReason(ReasonCode.INVALID_VALUE, getScalarText(), Reason.toFieldKey(name));
    }

    default String asText(String name) {
        if (this instanceof Scalar scalar && !scalar.isNull()) {
            return scalar.text();
        }
        throw new InputException(line(), name + " must be a scalar, but is " + describeValue())
                .withReason(ReasonCode.INVALID_VALUE, getScalarText(), Reason.toFieldKey(name));
    }

    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.kind() == Scalar.Kind.NULL;
    }

    /** The text of a non-null scalar; otherwise null. */
    default @Nullable String getScalarText() {
        return this instanceof Scalar scalar && !isNull() ? scalar.text() : null;
    }

    default String describeValue() {
        return switch (this) {
            case Scalar scalar -> isNull() ? "empty" : MessageFormatter.quoteText(scalar.text());
            case Mapping _ -> "a mapping";
            case Sequence _ -> "a list";
        };
    }
}
