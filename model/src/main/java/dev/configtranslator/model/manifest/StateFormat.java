package dev.configtranslator.model.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.util.function.Function;

/** The format version of the state stored in the device-configs repository. */
public final class StateFormat {
    public static final String VERSION_FIELD = "format";
    public static final int VERSION = 1;

    /** The top-level directory of the state shared by all translator instances. */
    public static final String INDEX_DIRECTORY = "translator-index";

    private StateFormat() {}

    /**
     * Reads a state file with {@code reader}. Throws {@link EnvironmentException} if it is corrupt or its format is
     * newer than {@link #VERSION}.
     */
    public static <T> T readStateFile(FileTree tree, FileInfo file, Function<Mapping, T> reader) {
        try {
            Mapping document =
                    Json.read(new String(tree.readBytes(file), UTF_8)).asMapping("the file");
            int version = document.getInt(VERSION_FIELD, 1, Integer.MAX_VALUE);
            if (version > VERSION) {
                throw new EnvironmentException(file.path() + " has format " + version
                        + ", but this release supports formats up to " + VERSION + "; upgrade config-translator");
            }
            return reader.apply(document);
        } catch (InputException e) {
            throw createCorruptionError(file.path(), e.getMessage());
        }
    }

    public static EnvironmentException createCorruptionError(String path, String message) {
        return new EnvironmentException(
                path + " in the device-configs repository is corrupt (" + message + "); restore it from Git history");
    }
}
