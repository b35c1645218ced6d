package dev.configtranslator.model.yang;

import com.google.common.base.Throwables;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opendaylight.yangtools.yang.model.api.EffectiveModelContext;
import org.opendaylight.yangtools.yang.model.api.meta.StatementSourceException;
import org.opendaylight.yangtools.yang.model.api.source.SourceIdentifier;
import org.opendaylight.yangtools.yang.model.spi.source.StringYangTextSource;
import org.opendaylight.yangtools.yang.model.spi.source.YangIRSource;
import org.opendaylight.yangtools.yang.parser.api.YangParserException;
import org.opendaylight.yangtools.yang.parser.api.YangSyntaxErrorException;
import org.opendaylight.yangtools.yang.parser.impl.DefaultYangParserFactory;
import org.opendaylight.yangtools.yang.parser.rfc7950.repo.TextToIRTransformer;
import org.opendaylight.yangtools.yang.parser.spi.meta.ReactorException;

/**
 * Parses YANG with yangtools. A file that fails to load is excluded, so that it affects only the modules that depend on
 * it.
 */
public final class YangParser {
    private static final Pattern POSITION_PATTERN = Pattern.compile(" \\[at [^\\]]*?:(\\d+):\\d+]");

    private final Map<String, YangIRSource> sources = new LinkedHashMap<>();
    private final List<Schema.RejectedFile> rejectedFiles = new ArrayList<>();

    private YangParser() {}

    public static Schema parse(YangFiles yangFiles, SchemaRules rules) {
        var parser = new YangParser();
        yangFiles
                .files()
                .forEach(file -> parser.readSource(yangFiles.treeLookup().apply(file), file));
        EffectiveModelContext context = null;
        while (context == null) {
            context = parser.tryLinkModules();
        }
        return SchemaCompiler.compileSchema(context, rules, List.copyOf(parser.rejectedFiles));
    }

    private void readSource(FileTree tree, FileInfo file) {
        try {
            var text = new StringYangTextSource(new SourceIdentifier("unnamed"), tree.readText(file), file.path());
            YangIRSource source = TextToIRTransformer.transformText(text);
            // YANG collections often contain duplicate copies of common modules.
            if (sources.values().stream().noneMatch(other -> other.sourceId().equals(source.sourceId()))) {
                sources.put(file.path(), source);
            }
        } catch (YangSyntaxErrorException e) {
            rejectedFiles.add(new Schema.RejectedFile(
                    file.path(), e.getLine(), "invalid YANG: " + MessageFormatter.describeRootCause(e)));
        } catch (IOException | InputException | IllegalArgumentException | StatementSourceException e) {
            rejectFile(file.path(), e);
        }
    }

    /** Returns the linked modules, or null after rejecting one more file. */
    @SuppressWarnings("removal") // In yangtools 14 the alternatives need a dependency injection framework.
    private @Nullable EffectiveModelContext tryLinkModules() {
        try {
            var parser = new DefaultYangParserFactory().createParser();
            for (YangIRSource source : sources.values()) {
                parser.addSource(source);
            }
            return parser.buildEffectiveModel();
        } catch (IOException | YangParserException e) {
            String failedFile = Throwables.getCausalChain(e).stream()
                    .flatMap(cause -> cause instanceof ReactorException reactorException
                            ? getFilesOfModule(reactorException.getSourceIdentifier())
                            : Stream.empty())
                    .findFirst()
                    .orElseThrow(() -> new SettingException(
                            "cannot load the YANG modules: " + MessageFormatter.describeRootCause(e)));
            sources.remove(failedFile);
            rejectFile(failedFile, e);
            return null;
        }
    }

    private Stream<String> getFilesOfModule(SourceIdentifier id) {
        return sources.entrySet().stream()
                .filter(source -> source.getValue().sourceId().name().equals(id.name()))
                .map(Map.Entry::getKey);
    }

    private void rejectFile(String file, Exception failure) {
        Matcher position = POSITION_PATTERN.matcher(MessageFormatter.describeRootCause(failure));
        int line = position.find() ? Integer.parseInt(position.group(1)) : 0;
        rejectedFiles.add(new Schema.RejectedFile(file, line, "invalid YANG: " + position.replaceAll("")));
    }
}
