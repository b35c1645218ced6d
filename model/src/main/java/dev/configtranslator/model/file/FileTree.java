package dev.configtranslator.model.file;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.document.TextDecoder;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files by slash-separated path; the empty path is the root. Reads are thread-safe. */
public interface FileTree {
    @Nullable
    FileInfo findFile(String path);

    boolean hasDirectory(String directory);

    /** Lists the files below {@code directory} recursively. The list is empty if the directory does not exist. */
    List<FileInfo> listFiles(String directory);

    /** Returns the content, or null without loading it if the file is larger than {@code maxBytes}. */
    byte @Nullable [] readBytes(FileInfo file, int maxBytes);

    default byte[] readBytes(FileInfo file) {
        return requireNonNull(readBytes(file, Integer.MAX_VALUE));
    }

    /**
     * Reads a user-supplied file as text. Throws an {@link InputException} if it is a link, too large or not validly
     * encoded.
     */
    default String readText(FileInfo file) {
        if (file.link()) {
            throw new InputException("symbolic links and submodules are not followed; commit the files themselves");
        }
        byte[] content = readBytes(file, InputLimits.MAX_FILE_BYTES);
        if (content == null) {
            throw InputLimits.createTooLargeError(0);
        }
        return TextDecoder.decode(content);
    }

    /**
     * Normalizes {@code value}, the directory given for {@code setting}, to a path without leading or trailing slashes.
     */
    static String normalizeDirectory(String setting, String value) {
        List<String> segments = Splitter.on('/')
                .omitEmptyStrings()
                .splitToStream(value.strip())
                .filter(segment -> !segment.equals("."))
                .toList();
        if (segments.contains("..") || segments.stream().anyMatch(segment -> Ascii.equalsIgnoreCase(segment, ".git"))) {
            throw new SettingException(setting + " must be a directory inside the repository, but is "
                    + MessageFormatter.quoteText(value));
        }
        return String.join("/", segments);
    }

    static String joinPath(String directory, String name) {
        return directory.isEmpty() ? name : directory + "/" + name;
    }

    static boolean containsPath(String directory, String path) {
        return directory.isEmpty()
                || (path.startsWith(directory)
                        && (path.length() == directory.length() || path.charAt(directory.length()) == '/'));
    }

    static String getParentPath(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    static String getFileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
