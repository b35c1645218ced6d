package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.progress.ProgressListener;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.YangFiles;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The options of a translation.
 *
 * @param platform the platform of all devices
 * @param fullRender whether to render every resource, not only those affected by a change
 * @param maxDeletes the maximum number of services that may lose a Config in one run without confirmation
 * @param allowedDeletes the number of such services that the caller confirms
 * @param yang the YANG files to use instead of those in the source tree, or null
 * @param pageCache shared by all runs with these options
 */
public record TranslationOptions(
        PlatformProfile platform,
        RepositoryLayout layout,
        boolean fullRender,
        int maxDeletes,
        int allowedDeletes,
        @Nullable YangFiles yang,
        Function<YangFiles, Schema> schemaLoader,
        BatchLimits batchLimits,
        PageCache pageCache) {
    public TranslationOptions(
            PlatformProfile platform,
            RepositoryLayout layout,
            boolean fullRender,
            int maxDeletes,
            int allowedDeletes,
            @Nullable YangFiles yang,
            Function<YangFiles, Schema> schemaLoader) {
        this(
                platform,
                layout,
                fullRender,
                maxDeletes,
                allowedDeletes,
                yang,
                schemaLoader,
                BatchLimits.createDefault(ProgressListener.NONE),
                new PageCache());
    }

    public TranslationOptions withProgressListener(ProgressListener progressListener) {
        return new TranslationOptions(
                platform,
                layout,
                fullRender,
                maxDeletes,
                allowedDeletes,
                yang,
                schemaLoader,
                BatchLimits.createDefault(progressListener),
                pageCache);
    }

    /** Returns the YANG files that {@code source} is validated against, which may be empty. */
    public YangFiles resolveYangFiles(FileTree source) {
        return yang != null ? yang : YangFiles.fromTree(source, RepositoryLayout.YANG_DIRECTORY);
    }
}
