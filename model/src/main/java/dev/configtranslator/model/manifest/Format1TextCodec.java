package dev.configtranslator.model.manifest;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileTree;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the messages that release 0.1.0 stored without a reason code or commit trailer. Nothing else parses a message.
 *
 * <p>The string literals are that release's wording. They must not change when current messages are reworded.
 */
public final class Format1TextCodec {
    private static final Pattern INCOMPLETE_CHANGE_LIST = Pattern.compile("(?m)^- (?!added |changed |removed )");
    private static final Pattern FORGET_LINE = Pattern.compile("(?m)^- \\S+: forgotten$");
    private static final Pattern NAME_KEY = Pattern.compile("(\\w+ )?\\w([\\w./-]*\\w)?");
    private static final Pattern WHITESPACE = Pattern.compile("\\\\n|\\s");

    /** The release truncated long quoted values, but kept at least this many characters. */
    private static final int QUOTED_PREFIX_LENGTH = 40;

    /** By reason code. A code without a pattern is recognized by its related keys alone. */
    private static final Map<String, Pattern> MESSAGE_PATTERNS = Map.ofEntries(
            compileEntry(ReasonCode.INVALID_VALUE, ", but is "),
            compileEntry(ReasonCode.MISSING_ON_DEVICE, " is missing on the router"),
            compileEntry(ReasonCode.MISSING_FIELD, " is missing"),
            compileEntry(ReasonCode.UNKNOWN_FIELD, " has no field \""),
            compileEntry(ReasonCode.INVALID_YAML, "invalid YAML: |YAML reads \"|duplicate key \""),
            compileEntry(
                    ReasonCode.INVALID_INTERFACE,
                    "is not the name of a port|is a subinterface;|has no port's number|its type may be|no known type of port"),
            compileEntry(
                    ReasonCode.INVALID_PREFIX,
                    "has host bits set|is not an IP address or prefix| has no address number "),
            compileEntry(
                    ReasonCode.INVALID_PATH,
                    "invalid path \"|a key in a path is not empty|is not the name of one path element"),
            compileEntry(ReasonCode.INVALID_HEALTH_CHECK, "health expects two values|a health check"),
            compileEntry(
                    ReasonCode.INVALID_NAME, "is not a resource's name|is not a secret's name| cannot be claimed: "),
            compileEntry(ReasonCode.AMBIGUOUS_CONDITION, " is ambiguous in a condition"),
            compileEntry(ReasonCode.MISSING_VARIABLE, "the (variable|field) \""),
            compileEntry(ReasonCode.MISSING_FILE, "\" does not exist|, which does not exist|\" is outside "),
            compileEntry(ReasonCode.MISSING_NODE_FIELD, " has no spec\\.|give it in Mbit/s"),
            compileEntry(ReasonCode.UNKNOWN_NODE, "unknown Node \""),
            compileEntry(ReasonCode.UNKNOWN_ZONE, "no Node is in the zone"),
            compileEntry(ReasonCode.UNKNOWN_KIND, "unknown kind|write the kind as | has no kind "),
            compileEntry(ReasonCode.UNKNOWN_RESOURCE, "; correct the name, or add it"),
            compileEntry(ReasonCode.INVALID_DEPENDENCY, " has an error, which has to be fixed first"),
            compileEntry(ReasonCode.DUPLICATE_RESOURCE, " is already defined in |two of its children are "),
            compileEntry(ReasonCode.EMPTY_FILE, "the file is empty"),
            compileEntry(ReasonCode.IGNORED_FILE, "seems to hold a resource that is gone"),
            compileEntry(ReasonCode.EMPTY_OUTPUT, "its templates print nothing"),
            compileEntry(ReasonCode.MISSING_TRANSLATOR, " is gone or serves another kind"),
            compileEntry(ReasonCode.CLAIM_CONFLICT, " is held by [A-Z]|it asks for "),
            compileEntry(
                    ReasonCode.MANIFEST_CONFLICT,
                    " already belongs to | is already written by | was not written by config-translator|two of its manifests "),
            compileEntry(ReasonCode.UNKNOWN_POOL, "but there is no Pool "),
            compileEntry(ReasonCode.POOL_EXHAUSTED, "but the Pool \\S+ is exhausted"),
            compileEntry(ReasonCode.DEPENDENCY_CYCLE, "its references (form a cycle|go deeper)"),
            compileEntry(ReasonCode.UNKNOWN_YANG_NODE, "the loaded YANG models have no "),
            compileEntry(ReasonCode.INVALID_YANG_VALUE, "found .*, expected "));

    private Format1TextCodec() {}

    private static Map.Entry<String, Pattern> compileEntry(ReasonCode code, String regex) {
        return Map.entry(code.getStoredName(), Pattern.compile(regex));
    }

    /** Whether the release could have stored {@code message} for {@code reason}. */
    static boolean matchesReason(String message, Reason reason) {
        Pattern pattern = MESSAGE_PATTERNS.get(reason.code());
        boolean matchesCode = reason.hasCode(ReasonCode.UNCLASSIFIED)
                ? MESSAGE_PATTERNS.values().stream()
                        .noneMatch(other -> other.matcher(message).find())
                : pattern == null || pattern.matcher(message).find();
        boolean hasConfigKeys =
                reason.hasCode(ReasonCode.CONFIG_CONFLICT) || reason.hasCode(ReasonCode.AWAITING_SUCCESSOR);
        return matchesCode
                && reason.relatedKeys().stream()
                        .allMatch(key -> key.startsWith(Reason.LINE_DIGEST_PREFIX)
                                || containsKey(message, key)
                                || (hasConfigKeys && mentionsConfig(message, key)));
    }

    /**
     * Whether the release could have written {@code message} to a translator's expected file for an error of {@code
     * resource} with {@code reason}. {@code resource} is null for an error of the file.
     */
    public static boolean matchesExpectedError(String message, @Nullable ResourceId resource, Reason reason) {
        String prefix = resource == null ? "" : resource + ": ";
        if (!message.startsWith(prefix)) {
            return false;
        }
        String detail = message.substring(prefix.length());
        // A name or number must be a whole word, so that VLAN 10 does not match VLAN 100.
        return matchesReason(detail, reason)
                && reason.relatedKeys().stream()
                        .filter(key -> key.length() <= QUOTED_PREFIX_LENGTH
                                && NAME_KEY.matcher(key).matches())
                        .allMatch(key -> Pattern.compile("(?<![\\w-])" + Pattern.quote(key) + "(?![\\w-])")
                                .matcher(detail)
                                .find());
    }

    private static boolean containsKey(String message, String key) {
        String text = removeWhitespace(message);
        return text.contains(removeWhitespace(key))
                || (key.length() > QUOTED_PREFIX_LENGTH
                        && text.contains("...\"")
                        && text.contains('"' + removeWhitespace(key.substring(0, QUOTED_PREFIX_LENGTH))));
    }

    private static String removeWhitespace(String text) {
        return WHITESPACE.matcher(text).replaceAll("");
    }

    /** Whether the message of a Config's status contains the name of the Config with {@code configKey}. */
    public static boolean mentionsConfig(String message, String configKey) {
        return Splitter.on(CharMatcher.anyOf(" ,")).splitToList(message).contains(FileTree.getFileName(configKey));
    }

    /** Whether the message of a finding reports a duplicate of the resource {@code displayName}. */
    public static boolean reportsDuplicate(String message, String displayName) {
        return message.startsWith(displayName + " is already defined in ");
    }

    /**
     * Whether {@code outcome}, as stored in {@code log.json}, means applied. Any other value is a rejection message.
     */
    public static boolean isAppliedOutcome(String outcome) {
        return outcome.equals("applied");
    }

    public static boolean isAdoptCommit(String commitMessage) {
        return commitMessage.startsWith("Adopt on ");
    }

    /** The {@code forget} command commits a single record, so the limit of 50 listed devices never omits its line. */
    public static boolean isForgetCommit(String commitMessage) {
        return FORGET_LINE.matcher(commitMessage).find();
    }

    /** False only if the message of an output commit lists all changes, no problem, and not {@code resourceName}. */
    public static boolean mayAffectResource(String commitMessage, String resourceName) {
        return commitMessage.contains(resourceName)
                || INCOMPLETE_CHANGE_LIST.matcher(commitMessage).find();
    }
}
