package dev.configtranslator.device.platform.iosxr;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.configtranslator.model.yang.LeafDefinition;
import dev.configtranslator.model.yang.LeafType;
import dev.configtranslator.model.yang.SchemaNode.Trait;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What the names and descriptions in the native and OpenConfig modules of IOS XR imply. */
final class IosXrYangConventions {
    private static final Pattern SECRET_NAME_PATTERN =
            Pattern.compile("(.*-)?(password|secret|key-string|encryption-aes|encryption-default)");
    private static final Pattern COMMUNITY_PATTERN = Pattern.compile("community(-name|-string)?");
    private static final String DELETES_PARENT_TEXT = "Deletion of this object also causes deletion of all";

    private IosXrYangConventions() {}

    static Set<Trait> inferTraits(LeafDefinition leaf) {
        var traits = EnumSet.noneOf(Trait.class);
        if (leaf.description()
                .filter(text -> CharMatcher.whitespace().collapseFrom(text, ' ').contains(DELETES_PARENT_TEXT))
                .isPresent()) {
            traits.add(Trait.DELETES_PARENT);
        }
        if ((leaf.type() instanceof LeafType.StringType || leaf.type() instanceof LeafType.UnionType)
                && (isSecretLeafName(leaf.name(), leaf.module())
                        || leaf.typeNames().stream()
                                .anyMatch(
                                        typeName -> Ascii.toLowerCase(typeName).endsWith("password")))) {
            traits.add(Trait.SECRET);
        }
        return traits;
    }

    static boolean isSecretLeafName(String leafName, String module) {
        return SECRET_NAME_PATTERN.matcher(leafName).matches()
                || (COMMUNITY_PATTERN.matcher(leafName).matches() && module.contains("snmp"));
    }
}
