package dev.configtranslator.cli.print;

import com.google.common.base.CharMatcher;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SecretRef;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigRef;
import dev.configtranslator.reconciler.plan.LeafDiff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats a transaction as an indented configuration diff, like the IOS XR command "show commit changes diff". */
final class ConfigDiffFormatter {
    private final Map<DataPath, LeafDiff> leafDiffsByPath = new HashMap<>();
    private final AnsiStyles styles;
    private final Map<DataPath, List<DataPath>> childrenByParent = new HashMap<>();
    private final Set<DataPath> indexedPaths = new HashSet<>();
    private final List<String> lines = new ArrayList<>();

    private ConfigDiffFormatter(AnsiStyles styles) {
        this.styles = styles;
    }

    static List<String> formatLines(List<ConfigDiff> configDiffs, AnsiStyles styles) {
        var formatter = new ConfigDiffFormatter(styles);
        configDiffs.forEach(configDiff -> configDiff.differences().forEach(formatter::addLeafDiff));

        formatter.childrenByParent.keySet().stream()
                .filter(DataPath::isRoot)
                .findFirst()
                .ifPresent(root -> formatter.appendChildren(root, 0, ' '));
        return formatter.lines;
    }

    /** Returns the heading of the diff of {@code config}, which is null for the deletion of retained paths. */
    static String formatHeading(@Nullable ConfigRef config, ConfigDiff.Reason reason) {
        return config == null ? "retained paths deleted" : config.service() + " " + reason.getLabel();
    }

    private void addLeafDiff(LeafDiff leafDiff) {
        leafDiffsByPath.put(leafDiff.path(), leafDiff);
        for (DataPath currentPath = leafDiff.path();
                !currentPath.isRoot() && indexedPaths.add(currentPath);
                currentPath = currentPath.getParent()) {
            childrenByParent
                    .computeIfAbsent(currentPath.getParent(), _ -> new ArrayList<>())
                    .add(currentPath);
        }
    }

    private void appendChildren(DataPath parent, int depth, char inheritedSign) {
        childrenByParent.getOrDefault(parent, List.of()).stream()
                .sorted(Comparator.comparing(path -> !path.getNode().isLeaf()))
                .forEach(path -> appendNode(path, depth, inheritedSign));
    }

    private void appendNode(DataPath path, int depth, char inheritedSign) {
        LeafDiff leafDiff = leafDiffsByPath.getOrDefault(path, new LeafDiff(path, null, null, false));
        LeafValue oldValue = leafDiff.before();
        LeafValue newValue = leafDiff.after();
        if (path.getNode().isLeaf()) {
            if (oldValue != null) {
                appendLine(
                        '-',
                        depth,
                        path.getNode().name() + formatValue(oldValue) + (leafDiff.unmanaged() ? "  (unmanaged)" : ""));
            }
            if (newValue != null) {
                appendLine('+', depth, path.getNode().name() + formatValue(newValue));
            }
        } else if (isListWrapper(path.getNode())) {
            appendChildren(path, depth, inheritedSign);
        } else {
            char sign = newValue != null ? '+' : oldValue != null ? '-' : inheritedSign;
            appendLine(
                    sign,
                    depth,
                    path.getNode().name()
                            + path.getKeys().stream()
                                    .map(ConfigDiffFormatter::formatValue)
                                    .collect(Collectors.joining()));
            appendChildren(path, depth + 1, sign);
        }
    }

    /**
     * Returns whether {@code node} is a container whose name is the plural of a child list's name, such as
     * xconnect-groups. Its line is omitted, because the list entries contain the same information.
     */
    private static boolean isListWrapper(SchemaNode node) {
        return node.kind() == SchemaNode.Kind.CONTAINER
                && Stream.of("s", "es")
                        .filter(node.name()::endsWith)
                        .flatMap(pluralSuffix -> node
                                .getChildrenNamed(
                                        node.name().substring(0, node.name().length() - pluralSuffix.length()))
                                .stream())
                        .anyMatch(child -> child.kind() == SchemaNode.Kind.LIST);
    }

    private static String formatValue(LeafValue value) {
        if (value instanceof LeafValue.Atom atom && atom.isSecret()) {
            return " " + SecretRef.of(atom).toDisplayText();
        }
        if (value instanceof LeafValue.Atom atom) {
            boolean isPrintableWithoutQuotes =
                    !atom.text().isEmpty() && CharMatcher.inRange('!', '~').matchesAllOf(atom.text());
            return atom.equals(LeafValue.Atom.EMPTY)
                    ? ""
                    : " "
                            + (isPrintableWithoutQuotes
                                    ? atom.toKeyText()
                                    : MessageFormatter.toSingleLine(atom.toJson()));
        }
        return " " + MessageFormatter.toSingleLine(value.toJson());
    }

    private void appendLine(char sign, int depth, String text) {
        String line = sign + " " + "  ".repeat(depth) + text;
        lines.add(sign == '+' ? styles.formatGreen(line) : sign == '-' ? styles.formatRed(line) : line);
    }
}
