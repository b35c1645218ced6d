package dev.configtranslator.model.yang;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import java.util.List;

/** The value at one configuration path, in canonical form so that equivalent values are equal. */
public sealed interface LeafValue {
    /** Returns the value as RFC 7951 JSON. */
    DocumentNode toDoc();

    default boolean isSecret() {
        return this instanceof Atom atom && atom.form() == Form.SECRET;
    }

    default String toJson() {
        return Json.write(toDoc());
    }

    /** Converts the JSON value of a leaf or leaf-list as is, without schema validation or canonicalization. */
    static LeafValue of(DocumentNode json) {
        if (json instanceof Sequence(var items, int _)
                && items.stream().allMatch(item -> item instanceof Scalar && !item.isNull())) {
            return new LeafList(items.stream().map(item -> (Atom) of(item)).toList());
        }
        if (json instanceof Scalar scalar) {
            return new Atom(scalar.text(), scalar.isText() ? Form.STRING : Form.LITERAL);
        }
        return Atom.EMPTY;
    }

    /** The value of a leaf or key, with its RFC 7951 JSON form. */
    record Atom(String text, Form form) implements LeafValue {
        public static final Atom EMPTY = new Atom("", Form.EMPTY);
        /** A placeholder for a value that was read but must not be stored. It can never be written back. */
        public static final Atom MASKED = new Atom("(secret)", Form.STRING);

        @Override
        public DocumentNode toDoc() {
            return switch (form) {
                case STRING, IDENTITY -> Scalar.of(text);
                case SECRET -> SecretRef.of(this).toDoc();
                case LITERAL -> Scalar.parsePlain(text, 0);
                case EMPTY -> Sequence.of(List.of(Scalar.NULL));
            };
        }

        /** Returns the short form of a key value, in which an identity has no module. */
        public String toKeyText() {
            return form == Form.IDENTITY ? text.substring(text.indexOf(':') + 1) : text;
        }
    }

    /** A leaf-list, treated as one value. Its items are sorted unless it is ordered-by user. */
    record LeafList(List<Atom> items) implements LeafValue {
        @Override
        public DocumentNode toDoc() {
            return Sequence.of(items.stream().map(Atom::toDoc).toList());
        }
    }

    /** A list entry or a presence container, whose existence is its only value. */
    enum Present implements LeafValue {
        INSTANCE;

        @Override
        public DocumentNode toDoc() {
            return Mapping.EMPTY;
        }
    }

    /** The JSON encoding of an atom. A literal is a number or a boolean. */
    enum Form {
        STRING,
        IDENTITY,
        LITERAL,
        EMPTY,
        /** A {@link SecretRef}, which substitutes for a string. */
        SECRET
    }
}
