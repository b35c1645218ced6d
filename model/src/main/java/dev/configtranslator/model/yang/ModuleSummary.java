package dev.configtranslator.model.yang;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The top-level statements of a YANG file, which suffice to decide whether the file must be parsed.
 *
 * @param module its own name, or for a submodule the name of the parent module
 * @param dependencies the modules that it imports or includes
 * @param nodes its top-level data nodes, and the groupings used at the top level as {@code uses:name}
 * @param groupings the same names for each of its groupings
 * @param modifiedNodes the top-level nodes that it augments or deviates
 */
record ModuleSummary(
        String name,
        String module,
        String revision,
        Set<String> dependencies,
        Set<String> nodes,
        Map<String, Set<String>> groupings,
        Set<String> modifiedNodes,
        boolean hasIdentities) {
    static final String USES_PREFIX = "uses:";

    private static final Set<String> DATA_KEYWORDS = Set.of("container", "list", "leaf", "leaf-list");

    /** Scans {@code text} without a full parse, which takes 30 seconds for 2,000 files. */
    static ModuleSummary scanModule(String text) {
        var scanner = new StatementScanner();
        for (int index = 0; index < text.length(); ) {
            index = scanner.scanToken(text, index);
        }
        return new ModuleSummary(
                scanner.name,
                scanner.module,
                scanner.revision,
                scanner.dependencies,
                scanner.nodes,
                scanner.groupings,
                scanner.modifiedNodes,
                scanner.hasIdentities);
    }

    private static final class StatementScanner {
        private static final CharMatcher TOKEN_DELIMITER =
                CharMatcher.anyOf(" \t\r\n;{}").precomputed();

        final Set<String> dependencies = new HashSet<>();
        final Set<String> nodes = new HashSet<>();
        final Set<String> modifiedNodes = new HashSet<>();
        final Map<String, Set<String>> groupings = new HashMap<>();
        String name = "";
        String module = "";
        String revision = "";
        boolean hasIdentities;

        /** For each open block, the set that collects its data nodes, or empty if they cannot be top-level nodes. */
        private final List<Optional<Set<String>>> openBlocks = new ArrayList<>();

        private final List<String> tokens = new ArrayList<>();

        int scanToken(String text, int index) {
            char c = text.charAt(index);
            if (text.startsWith("//", index) || text.startsWith("/*", index)) {
                String terminator = text.charAt(index + 1) == '/' ? "\n" : "*/";
                int terminatorIndex = text.indexOf(terminator, index + 2);
                return terminatorIndex < 0 ? text.length() : terminatorIndex + terminator.length();
            }
            if (c == '"' || c == '\'') {
                int end = index + 1;
                while (end < text.length() && text.charAt(end) != c) {
                    end += c == '"' && text.charAt(end) == '\\' ? 2 : 1;
                }
                tokens.add(text.substring(index + 1, Math.min(end, text.length())));
                return end + 1;
            }
            if (!TOKEN_DELIMITER.matches(c)) {
                int end = TOKEN_DELIMITER.indexIn(text, index);
                tokens.add(text.substring(index, end < 0 ? text.length() : end));
                return end < 0 ? text.length() : end;
            }
            if (c == '{') {
                openBlocks.add(finishStatement());
            } else if (c == ';') {
                finishStatement();
            } else if (c == '}' && !openBlocks.isEmpty()) {
                openBlocks.removeLast();
            }
            return index + 1;
        }

        private Optional<Set<String>> finishStatement() {
            String keyword = tokens.isEmpty() ? "" : tokens.getFirst();
            String argument =
                    tokens.stream().skip(1).filter(token -> !token.equals("+")).collect(Collectors.joining());
            tokens.clear();
            if (openBlocks.isEmpty()) {
                name = argument;
                module = argument;
                return Optional.of(nodes);
            }
            Optional<Set<String>> currentBlock = openBlocks.getLast();
            if (DATA_KEYWORDS.contains(keyword) || keyword.equals("uses")) {
                currentBlock.ifPresent(
                        names -> names.add(keyword.equals("uses") ? USES_PREFIX + stripPrefix(argument) : argument));
            }
            if (openBlocks.size() == 1) {
                recordTopLevelStatement(keyword, argument);
            }
            return keyword.equals("grouping") && openBlocks.size() == 1
                    ? Optional.of(groupings.computeIfAbsent(argument, _ -> new HashSet<>()))
                    : currentBlock.filter(_ -> keyword.equals("choice") || keyword.equals("case"));
        }

        private void recordTopLevelStatement(String keyword, String argument) {
            switch (keyword) {
                case "import", "include" -> dependencies.add(argument);
                case "belongs-to" -> module = argument;
                case "revision" -> revision = argument.compareTo(revision) > 0 ? argument : revision;
                case "identity" -> hasIdentities = true;
                case "augment", "deviation" ->
                    modifiedNodes.add(stripPrefix(Iterables.getFirst(
                            Splitter.on('/').omitEmptyStrings().trimResults().split(argument), "")));
                default -> {}
            }
        }

        private static String stripPrefix(String name) {
            return name.substring(name.indexOf(':') + 1);
        }
    }
}
