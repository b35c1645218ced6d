package dev.configtranslator.daemon.web;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Health;
import io.javalin.http.Context;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The query parameters of one request. An invalid value causes a {@link SettingException}. */
record QueryParameters(Context request) {
    private static final int DEFAULT_LIMIT = 50;
    private static final int MAX_LIMIT = 1000;

    /** Returns the empty string if the parameter is absent. */
    String getString(String name) {
        return Strings.nullToEmpty(request.queryParam(name)).strip();
    }

    int getLimit() {
        return getInteger("limit", DEFAULT_LIMIT, 1, MAX_LIMIT);
    }

    private int getInteger(String name, int defaultValue, int min, int max) {
        Integer number = getString(name).isEmpty() ? Integer.valueOf(defaultValue) : Ints.tryParse(getString(name));
        if (number == null || number < min || number > max) {
            throw new SettingException(name + " must be an integer from " + min + " to " + max);
        }
        return number;
    }

    /** Returns the page of {@code items} that {@code offset} and {@code limit} select, under the key {@code name}. */
    <T, R> ApiResponses.Page<R> buildPage(String name, List<T> items, Function<T, R> encoder) {
        int offset = getInteger("offset", 0, 0, Integer.MAX_VALUE);
        int startIndex = Math.min(offset, items.size());
        return new ApiResponses.Page<>(
                items.size(),
                offset,
                Map.of(
                        name,
                        items.subList(startIndex, Math.min(items.size(), startIndex + getLimit())).stream()
                                .map(encoder)
                                .toList()));
    }

    /**
     * Builds a filter from the parameters {@code q}, {@code state} and {@code health}. Every word of {@code q} must
     * occur in an entry's text.
     */
    Predicate<StatusEntry> buildFilter(Function<StatusEntry, String> toSearchText) {
        List<String> searchTerms = Splitter.on(' ').omitEmptyStrings().splitToList(Ascii.toLowerCase(getString("q")));
        Set<SyncStatus> syncStatuses = getEnumValues("state", SyncStatus.class);
        Set<Health> healthValues = getEnumValues("health", Health.class);
        return entry -> syncStatuses.contains(entry.syncStatus())
                && healthValues.contains(entry.healthSummary().health())
                && (searchTerms.isEmpty()
                        || searchTerms.stream().allMatch(Ascii.toLowerCase(toSearchText.apply(entry))::contains));
    }

    private <E extends Enum<E> & StoredEnum> Set<E> getEnumValues(String name, Class<E> type) {
        try {
            return getString(name).isEmpty()
                    ? EnumSet.allOf(type)
                    : Splitter.on(',')
                            .trimResults()
                            .splitToStream(getString(name))
                            .map(choice ->
                                    DocumentNodes.createMapping(name, choice).getEnum(name, type))
                            .collect(Collectors.toSet());
        } catch (InputException e) {
            throw new SettingException(e.getMessage());
        }
    }
}
