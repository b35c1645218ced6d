package dev.configtranslator.application.store;

import com.google.common.base.Splitter;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.manifest.Format1TextCodec;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.stream.Collectors;

/**
 * Lists the resource names that an output commit changed, so that a history query can skip it without fetching files.
 */
public final class ChangedResourcesTrailer {
    private static final String KEY = "Changed-Resources";
    private static final String ANY_RESOURCE = "*";
    private static final String NO_RESOURCE = "-";
    private static final int MAX_NAME_COUNT = 50;

    private ChangedResourcesTrailer() {}

    /** The value is {@code *} if the run failed or changed more than {@link #MAX_NAME_COUNT} resources. */
    public static String formatLine(TranslationResult result) {
        String names = result.hasNewProblems() || result.changes().size() > MAX_NAME_COUNT
                ? ANY_RESOURCE
                : result.changes().keySet().stream()
                        .map(ResourceId::getName)
                        .distinct()
                        .collect(Collectors.joining(" "));
        return KEY + ": " + (names.isEmpty() ? NO_RESOURCE : names) + "\n";
    }

    /** False only if {@code commit} neither changed a resource named {@code resourceName} nor introduced a problem. */
    public static boolean mayAffectResource(Snapshot commit, String resourceName) {
        String names = Mirror.readMetadata(commit).findTrailer(KEY);
        return names == null
                ? Format1TextCodec.mayAffectResource(commit.getMessage(), resourceName)
                : names.equals(ANY_RESOURCE)
                        || Splitter.on(' ').splitToList(names).contains(resourceName);
    }
}
