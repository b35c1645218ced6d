package dev.configtranslator.core.argocd;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.Manifest;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Matches added Configs to the removed Configs that they succeed, as after a rename. A successor takes its
 * predecessor's Kubernetes name, so SDCIO sees an update instead of a deletion.
 */
final class RenamedConfigMatcher {
    /**
     * In descending order of confidence. Unless a rule is {@code interchangeable}, a match key counts only if exactly
     * one removed and one added Config have it.
     */
    private static final List<MatchRule> MATCH_RULES = List.of(
            new MatchRule(config -> Stream.of(config.name()), false),
            new MatchRule(config -> Stream.of(Json.write(config.getSpec())), true),
            new MatchRule(config -> Stream.of(config.getAnnotations().getText(Manifest.SERVICE_ANNOTATION, "")), false),
            new MatchRule(config -> streamItems(config).map(RenamedConfigMatcher::getItemIdentity), false),
            new MatchRule(
                    config -> Stream.of(streamItems(config)
                            .map(RenamedConfigMatcher::getItemStructure)
                            .toList()
                            .toString()),
                    false));

    private record MatchRule(Function<Manifest, Stream<String>> keyExtractor, boolean interchangeable) {}

    private RenamedConfigMatcher() {}

    /** Returns the predecessor's name for each successor in {@code addedConfigs}, by manifest key. */
    static Map<String, String> matchPredecessorNames(
            Map<String, Manifest> addedConfigs, List<Manifest> removedConfigs) {
        var unmatchedAdded = new TreeMap<>(addedConfigs);
        var unmatchedRemoved = new TreeMap<String, Manifest>();
        removedConfigs.forEach(config -> unmatchedRemoved.put(config.name(), config));
        var predecessorNames = new HashMap<String, String>();
        for (MatchRule rule : MATCH_RULES) {
            SetMultimap<String, String> removedNamesByMatchKey = indexByMatchKey(unmatchedRemoved, rule.keyExtractor);
            indexByMatchKey(unmatchedRemoved.isEmpty() ? Map.of() : unmatchedAdded, rule.keyExtractor)
                    .asMap()
                    .forEach((matchKey, keys) -> {
                        if (rule.interchangeable
                                || (keys.size() == 1
                                        && removedNamesByMatchKey.get(matchKey).size() == 1)) {
                            Iterator<String> candidates = removedNamesByMatchKey.get(matchKey).stream()
                                    .filter(unmatchedRemoved::containsKey)
                                    .toList()
                                    .iterator();
                            for (String key : keys) {
                                if (candidates.hasNext() && unmatchedAdded.remove(key) != null) {
                                    predecessorNames.put(key, candidates.next());
                                    unmatchedRemoved.remove(predecessorNames.get(key));
                                }
                            }
                        }
                    });
        }
        return predecessorNames;
    }

    private static Stream<Mapping> streamItems(Manifest config) {
        return config.getSpec().getMappings("config").stream();
    }

    private static String getItemIdentity(Mapping item) {
        return item.getText("path", "").contains("[") ? item.getText("path") : Json.write(item);
    }

    private static String getItemStructure(Mapping item) {
        return item.getText("path", "")
                + (item.get("value") instanceof Mapping value ? value.entries().keySet() : "");
    }

    private static SetMultimap<String, String> indexByMatchKey(
            Map<String, Manifest> configs, Function<Manifest, Stream<String>> keyExtractor) {
        SetMultimap<String, String> index = LinkedHashMultimap.create();
        configs.forEach((id, config) -> keyExtractor.apply(config).forEach(matchKey -> index.put(matchKey, id)));
        return index;
    }
}
