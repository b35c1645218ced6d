package dev.configtranslator.core.template;

import com.google.common.base.Splitter;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import io.pebbletemplates.pebble.error.PebbleException;
import io.pebbletemplates.pebble.loader.Loader;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;

/**
 * Loads templates only from the translators {@code directory} of one source tree. Template names are paths from the
 * root of the tree.
 */
record TemplateLoader(FileTree source, String directory, BiConsumer<String, String> onLoad) implements Loader<String> {
    /** Returns an inline template that prints {@code expression}. The name of an inline template is its own text. */
    static String toInlineTemplate(String expression) {
        return "{{ (" + expression + ") | toYaml }}";
    }

    static boolean isInline(String name) {
        return name.startsWith("{{ (");
    }

    @Override
    public Reader getReader(String path) {
        if (isInline(path)) {
            onLoad.accept(path, PlaceholderMarkers.requireNoMarkers(path));
            return new StringReader(path);
        }
        FileInfo file = FileTree.containsPath(directory, path) ? source.findFile(path) : null;
        if (file == null) {
            throw new InputException("the template " + MessageFormatter.quoteText(path) + " does not exist")
                    .withReason(ReasonCode.MISSING_FILE, path);
        }
        String text;
        try {
            text = PlaceholderMarkers.requireNoMarkers(source.readText(file))
                    .replace("\r\n", "\n")
                    .replace('\r', '\n');
        } catch (InputException e) {
            throw new PebbleException(e, e.getMessage(), 0, path);
        }
        onLoad.accept(path, text);
        return new StringReader(text);
    }

    /**
     * Resolves {@code name} relative to the template {@code anchor}, or to the translators directory if it starts with
     * a slash.
     */
    @Override
    public String resolveRelativePath(String name, String anchor) {
        Deque<String> segments = new ArrayDeque<>();
        String baseDirectory = name.startsWith("/") ? directory : FileTree.getParentPath(anchor);
        for (String segment : Splitter.on('/').omitEmptyStrings().split(baseDirectory + "/" + name)) {
            if (segment.equals("..") && !segments.isEmpty()) {
                segments.removeLast();
            } else if (!segment.equals(".")) {
                segments.addLast(segment);
            }
        }
        String path = String.join("/", segments);
        if (!FileTree.containsPath(directory, path) || segments.contains("..")) {
            throw new InputException(
                            "the template " + MessageFormatter.quoteText(name) + " is outside " + directory + "/")
                    .withReason(ReasonCode.MISSING_FILE, name);
        }
        return path;
    }

    @Override
    public String createCacheKey(String path) {
        return path;
    }

    @Override
    public boolean resourceExists(String path) {
        return FileTree.containsPath(directory, path) && source.findFile(path) != null;
    }

    @Override
    public void setCharset(String charset) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setPrefix(String prefix) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setSuffix(String suffix) {
        throw new UnsupportedOperationException();
    }
}
