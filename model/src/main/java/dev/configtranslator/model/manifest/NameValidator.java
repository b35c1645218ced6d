package dev.configtranslator.model.manifest;

import dev.configtranslator.model.document.Mapping;
import java.util.regex.Pattern;

/** Validates names that become file path segments, to prevent path traversal. */
public final class NameValidator {
    private static final Pattern SAFE_NAME_PATTERN = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,239}");

    private NameValidator() {}

    public static String getValidName(Mapping parent, String key) {
        String name = parent.getText(key);
        if (!isSafe(name)) {
            throw parent.createInvalidValueError(
                    key, "at most 240 letters, digits, '.', '_' and '-', starting with a letter or digit");
        }
        return name;
    }

    public static boolean isSafe(String name) {
        return SAFE_NAME_PATTERN.matcher(name).matches();
    }

    /** Like {@link #getValidName}, for a directory name, which must not be mistaken for a manifest file. */
    public static String getValidDirectoryName(Mapping parent, String key) {
        String name = getValidName(parent, key);
        if (name.endsWith(".yaml")) {
            throw parent.createInvalidValueError(key, "a name that does not end in .yaml");
        }
        return name;
    }
}
