package dev.configtranslator.model.yang;

import com.google.common.base.Strings;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.InputException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A reference to a secret, used in a manifest instead of the value of a leaf or key. It is a mapping, so rendered text
 * can never be mistaken for one.
 *
 * @param version distinguishes successive values of the secret without revealing them; empty until resolved
 */
public record SecretRef(String name, String version) {
    public static final String KEY = "config-translator.dev/secret";

    private static final Pattern REFERENCE_PATTERN = Pattern.compile("secret:([^#\\[\\]]+)#[0-9a-f]{16}");

    /** Returns whether {@code text}, a path or key value, contains the text form of a reference. */
    public static boolean containsReference(String text) {
        return REFERENCE_PATTERN.matcher(text).find();
    }

    /** Returns {@code text} with each reference replaced by its display form. */
    public static String formatReferences(String text) {
        return REFERENCE_PATTERN.matcher(text).replaceAll(new SecretRef("$1", "").toDisplayText());
    }

    /** Returns the placeholder that is displayed instead of the secret's value. */
    public String toDisplayText() {
        return "(secret " + name + ")";
    }

    public static @Nullable SecretRef tryParse(DocumentNode doc) {
        return doc instanceof Mapping mapping
                        && mapping.get(KEY) instanceof Scalar name
                        && mapping.entries().keySet().stream().allMatch(key -> key.equals(KEY) || key.equals("version"))
                ? new SecretRef(name.text(), mapping.get("version") instanceof Scalar version ? version.text() : "")
                : null;
    }

    /** Parses an atom whose form is {@link LeafValue.Form#SECRET}. */
    public static SecretRef of(LeafValue.Atom atom) {
        int separatorIndex = atom.text().lastIndexOf('#');
        return new SecretRef(
                atom.text().substring("secret:".length(), separatorIndex),
                atom.text().substring(separatorIndex + 1));
    }

    public LeafValue.Atom toAtom() {
        return new LeafValue.Atom("secret:" + name + "#" + version, LeafValue.Form.SECRET);
    }

    public Mapping toDoc() {
        return DocumentNodes.createMapping(KEY, name, "version", Strings.emptyToNull(version));
    }

    /**
     * Returns {@code key}, or throws if it equals {@link #KEY}. For keys that come from a resource rather than from
     * template source.
     */
    public static String requireNonReservedKey(String key) {
        if (key.equals(KEY)) {
            throw new InputException("only a template can refer to a secret, with the filter | secret");
        }
        return key;
    }

    /**
     * Throws if any key in {@code doc} equals {@link #KEY}, because only the template filter may create a reference.
     */
    public static void rejectReferences(DocumentNode doc) {
        if (doc instanceof Mapping mapping) {
            mapping.entries().keySet().forEach(SecretRef::requireNonReservedKey);
            mapping.entries().values().forEach(SecretRef::rejectReferences);
        } else if (doc instanceof Sequence sequence) {
            sequence.items().forEach(SecretRef::rejectReferences);
        }
    }
}
