package dev.configtranslator.model.manifest;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The parsed spec and annotations of a Config.
 *
 * @param priority the lower number takes precedence
 * @param orphan whether its configuration remains on the device when the Config is deleted
 * @param revertive whether drift is repaired, or only reported
 * @param overwrite whether it may change unmanaged values
 * @param exclusiveLists the names of the lists whose entries it owns exclusively
 * @param healthChecks its {@link HealthChecks}
 */
public record ConfigSpec(
        int priority,
        boolean orphan,
        boolean revertive,
        boolean overwrite,
        Set<String> exclusiveLists,
        Map<String, String> healthChecks,
        List<Item> items) {
    public static final String OVERWRITE_ANNOTATION = Manifest.DOMAIN + "/overwrite";
    public static final String EXCLUSIVE_ANNOTATION = Manifest.DOMAIN + "/exclusive";
    private static final int MIN_PRIORITY = 2;
    private static final int MAX_PRIORITY = 2_147_483_147;

    /** A configuration fragment and its root path. */
    public record Item(UnresolvedPath path, DocumentNode value) {}

    /** Validates only the syntax of the health check paths. */
    public static ConfigSpec of(Manifest config) {
        return parse(config, HealthChecks::of);
    }

    /** Also throws if {@code rules} forbid the path of a health check. */
    public static ConfigSpec of(Manifest config, StatePathRules rules) {
        return parse(config, manifest -> HealthChecks.of(manifest, rules));
    }

    private static ConfigSpec parse(Manifest config, Function<Manifest, Map<String, String>> healthCheckReader) {
        Mapping spec = config.getSpec();
        spec.rejectUnknownKeys("a Config's spec", Set.of("priority", "lifecycle", "revertive", "config"));
        Mapping lifecycle = spec.getMapping("lifecycle");
        lifecycle.rejectUnknownKeys("lifecycle", Set.of("deletionPolicy"));
        String deletionPolicy = Ascii.toLowerCase(lifecycle.getText("deletionPolicy", "delete"));
        if (!deletionPolicy.equals("delete") && !deletionPolicy.equals("orphan")) {
            throw lifecycle.createInvalidValueError("deletionPolicy", "delete or orphan");
        }
        List<Item> items = spec.getRequired("config").asList("config").stream()
                .map(ConfigSpec::parseItem)
                .toList();
        if (items.isEmpty()) {
            throw new InputException(spec.getRequired("config").line(), "config has no items");
        }
        Mapping annotations = config.getAnnotations();
        Set<String> exclusiveLists = Set.copyOf(Splitter.on(CharMatcher.anyOf(", \n"))
                .omitEmptyStrings()
                .splitToList(annotations.getText(EXCLUSIVE_ANNOTATION, "")));
        return new ConfigSpec(
                spec.getInt("priority", MIN_PRIORITY, MAX_PRIORITY),
                deletionPolicy.equals("orphan"),
                spec.getBoolean("revertive", true),
                annotations.getBoolean(OVERWRITE_ANNOTATION, false),
                exclusiveLists,
                healthCheckReader.apply(config),
                items);
    }

    private static Item parseItem(DocumentNode doc) {
        Mapping item = doc.asMapping("an item of config");
        item.rejectUnknownKeys("an item of config", Set.of("path", "value"));
        DocumentNode value = item.getRequired("value");
        try {
            return new Item(UnresolvedPath.parse(item.getText("path", "")), value);
        } catch (InputException e) {
            throw new InputException(item.line(), e.getMessage(), e.getReason());
        }
    }

    /** Adds the items to {@code binder} and returns {@code binder}. */
    public SchemaBinder bindItems(SchemaBinder binder) {
        items.forEach(item -> binder.addItem(item.path(), item.value()));
        if (binder.getErrors().isEmpty()) {
            // A misspelled list name would otherwise be silently ignored.
            var unmatchedLists = new TreeSet<>(exclusiveLists);
            binder.getValuesByPath().keySet().stream()
                    .filter(path -> !path.getKeys().isEmpty())
                    .forEach(path -> unmatchedLists.remove(path.getNode().name()));
            unmatchedLists.forEach(name -> binder.getErrors()
                    .add(new SchemaBinder.BindingError(
                            DataPath.createRoot(binder.getSchema()),
                            items.getFirst().value(),
                            EXCLUSIVE_ANNOTATION + " names " + MessageFormatter.quoteText(name)
                                    + ", but the Config has no entry of such a list",
                            Reason.of(ReasonCode.YANG_VIOLATION, name))));
        }
        return binder;
    }
}
