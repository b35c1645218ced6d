package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.state.SourceCommit;
import dev.configtranslator.model.file.FileTree;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The services repository at one commit.
 *
 * @param changedPaths the paths that differ from the last applied commit, or null if that commit is unavailable
 * @param confirmations the number of removals that the trailer of each new commit confirms, by commit ID
 */
public record SourceSnapshot(
        FileTree tree,
        SourceCommit commit,
        String branch,
        @Nullable Collection<String> changedPaths,
        Map<String, Integer> confirmations) {}
