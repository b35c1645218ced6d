package dev.configtranslator.core.source;

import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.StateFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * The directories of both repositories, as paths without leading or trailing slashes. An empty path is the root.
 *
 * @param outputDirectory the directory of the manifests, in the device-configs repository
 * @param stateDirectory the directory of this instance's records, in the device-configs repository
 */
public record RepositoryLayout(
        String servicesDirectory,
        String nodesDirectory,
        String translatorsDirectory,
        String outputDirectory,
        String stateDirectory) {
    public static final RepositoryLayout DEFAULT =
            new RepositoryLayout("services", "nodes", "translators", "configurations", "translator-db");
    public static final String YANG_DIRECTORY = "yang";

    private static final String POOLS_DIRECTORY = "pools";
    private static final String ARGO_DIRECTORY = "argocd";
    private static final String INDEX_DIRECTORY = StateFormat.INDEX_DIRECTORY;

    /** The role of a file of the services repository in a run. */
    public enum Role {
        /** A file in a resource directory. Its name determines whether it is read. */
        RESOURCES,
        TRANSLATOR,
        /** The translator.yaml of another instance. */
        SIBLING,
        NONE
    }

    public RepositoryLayout {
        List<String> writtenDirectories =
                List.of(outputDirectory, stateDirectory, INDEX_DIRECTORY, getArgoDirectory(outputDirectory));
        for (String directory : writtenDirectories) {
            if (writtenDirectories.stream()
                            .filter(other -> FileTree.containsPath(directory, other))
                            .count()
                    > 1) {
                throw new SettingException("OUT_SUBPATH (" + outputDirectory + "), INTERNALDB_SUBPATH ("
                        + stateDirectory + "), " + INDEX_DIRECTORY + " and " + getArgoDirectory(outputDirectory)
                        + " must be separate directories");
            }
        }
        if (FileTree.containsPath(translatorsDirectory, servicesDirectory)
                || FileTree.containsPath(translatorsDirectory, nodesDirectory)) {
            throw new SettingException("TRANSLATORS_SUBPATH (" + translatorsDirectory
                    + ") must not contain SERVICES_SUBPATH or NODES_SUBPATH");
        }
    }

    /** Returns the directory of the index shared by all instances that write to {@code outputDirectory}. */
    public static String getIndexDirectory(String outputDirectory) {
        return INDEX_DIRECTORY + "/" + outputDirectory;
    }

    /** Returns the directory that Argo CD reads, which may not exist. */
    public static String getArgoDirectory(String outputDirectory) {
        return ARGO_DIRECTORY + "/" + outputDirectory;
    }

    /** Returns every directory that may contain a file with a role. */
    public List<String> getInputDirectories() {
        return Stream.of(servicesDirectory, nodesDirectory, POOLS_DIRECTORY, getTranslatorsRoot())
                .distinct()
                .toList();
    }

    public Role getRole(String path) {
        if (FileTree.containsPath(translatorsDirectory, path)) {
            return Role.TRANSLATOR;
        }
        if (FileTree.containsPath(getTranslatorsRoot(), path) && TranslatorSpec.isSpecFile(path)) {
            return Role.SIBLING;
        }
        return isResourcePath(servicesDirectory, path)
                        || isResourcePath(nodesDirectory, path)
                        || isResourcePath(POOLS_DIRECTORY, path)
                ? Role.RESOURCES
                : Role.NONE;
    }

    /** Returns the directory that also contains the translators of sibling instances. */
    private String getTranslatorsRoot() {
        return translatorsDirectory.contains("/") ? FileTree.getParentPath(translatorsDirectory) : translatorsDirectory;
    }

    /**
     * Returns whether {@code path} is in {@code directory}, excluding the layout's other directories nested in it, as
     * when {@code directory} is the root.
     */
    private boolean isResourcePath(String directory, String path) {
        return FileTree.containsPath(directory, path)
                && Stream.of(
                                YANG_DIRECTORY,
                                outputDirectory,
                                stateDirectory,
                                INDEX_DIRECTORY,
                                getArgoDirectory(outputDirectory),
                                getTranslatorsRoot())
                        .noneMatch(other ->
                                FileTree.containsPath(other, path) && !FileTree.containsPath(other, directory));
    }
}
