package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.format.StoredEnum;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of a transaction that belongs to one Config. A path that several Configs share is attributed to the first of
 * them.
 *
 * @param config null for the deletion of retained paths
 */
public record ConfigDiff(@Nullable ConfigRef config, Reason reason, List<LeafDiff> differences) {

    /** The reason for the change. */
    public enum Reason implements StoredEnum {
        ADDED("added"),
        CHANGED("changed"),
        REMOVED("removed"),
        /** Drift is repaired. */
        REPAIRED("repaired"),
        /** A retained path is deleted, because unmanaged configuration no longer needs it. */
        CLEANED_UP("tidied");
        private final String storedName;

        Reason(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }

        public String getLabel() {
            return storedName;
        }
    }

    /** Returns {@code differences} without the entries that enclose other differences. */
    public List<LeafDiff> getLeafDiffs() {
        Set<DataPath> enclosingPaths = differences.stream()
                .map(difference -> difference.path().getEnclosingInstance())
                .collect(Collectors.toSet());
        return differences.stream()
                .filter(difference -> !enclosingPaths.contains(difference.path()))
                .toList();
    }

    public static int countDifferences(List<ConfigDiff> configDiffs) {
        return configDiffs.stream()
                .mapToInt(configDiff -> configDiff.differences().size())
                .sum();
    }
}
