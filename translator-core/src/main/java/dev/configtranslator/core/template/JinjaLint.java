package dev.configtranslator.core.template;

import com.google.common.base.Strings;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.error.PebbleException;
import io.pebbletemplates.pebble.lexer.LexerImpl;
import io.pebbletemplates.pebble.lexer.Token;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Rejects, in a file with a Jinja extension, constructs that Pebble would silently evaluate differently from Jinja. */
final class JinjaLint {
    private static final String RENAME_HINT = "; name the file .peb and write ";
    private static final Set<String> LOGICAL_OPERATORS = Set.of("and", "or");
    private static final Set<String> BOOLEAN_OPERATORS =
            Set.of("==", "!=", "<", ">", "<=", ">=", "is", "is not", "not", "contains", "equals", "?");
    private static final Map<String, String> MESSAGES_BY_FILTER = Map.of(
            "capitalize",
                    "capitalize leaves the other letters as they are in Pebble" + RENAME_HINT + "| lower | capitalize",
            "title", "title leaves the other letters as they are in Pebble" + RENAME_HINT + "| lower | title",
            "slice",
                    "slice returns a subrange in Pebble, but splits into batches in Jinja" + RENAME_HINT
                            + "| slice(from, to)",
            "urlencode",
                    "urlencode writes a space as + in Pebble" + RENAME_HINT
                            + "| urlencode | replace({\"+\": \"%20\"})");

    private final String templatePath;
    private final Deque<Set<String>> scopes = new ArrayDeque<>(List.of(new HashSet<>()));

    private JinjaLint(String templatePath) {
        this.templatePath = templatePath;
    }

    static boolean isJinjaFile(String templatePath) {
        return templatePath.endsWith(".jinja2") || templatePath.endsWith(".j2");
    }

    static void checkTemplate(PebbleEngine engine, String templatePath, String text) {
        var registry = engine.getExtensionRegistry();
        var lexer = new LexerImpl(
                engine.getSyntax(),
                registry.getUnaryOperators().values(),
                registry.getBinaryOperators().values());
        var lint = new JinjaLint(templatePath);
        var tag = new ArrayList<Token>();
        for (Token token : lexer.tokenize(new StringReader(text), templatePath).getTokens()) {
            if (token.test(Token.Type.PRINT_END) || token.test(Token.Type.EXECUTE_END)) {
                lint.checkTag(tag);
                tag.clear();
            } else if (!token.test(Token.Type.TEXT)) {
                tag.add(token);
            }
        }
    }

    private void checkTag(List<Token> tag) {
        for (int i = 1; i < tag.size(); i++) {
            checkToken(tag, i);
        }
        boolean isPrintTag = tag.getFirst().test(Token.Type.PRINT_START);
        String keyword = isPrintTag ? "" : getTokenText(tag, 1);
        if (isPrintTag || keyword.equals("set")) {
            checkLogicAsValue(tag);
        }
        switch (keyword) {
            case "elif" -> throw createError(tag.get(1), "Pebble has no elif; write elseif");
            case "for" -> scopes.push(new HashSet<>());
            case "endfor" -> {
                if (scopes.size() > 1) {
                    scopes.pop();
                }
            }
            case "set" -> {
                String name = getTokenText(tag, 2);
                if (scopes.stream().skip(1).anyMatch(outerScope -> outerScope.contains(name))) {
                    throw createError(
                            tag.get(1),
                            "set inside a loop changes the outer " + name
                                    + " in Pebble, but not in Jinja; use another name, or name the file .peb");
                }
                scopes.element().add(name);
            }
            default -> {}
        }
    }

    private void checkToken(List<Token> tag, int index) {
        Token token = tag.get(index);
        String tokenText = getTokenText(tag, index);
        String previousText = getTokenText(tag, index - 1);
        if (previousText.equals(".")
                && getTokenText(tag, index - 2).equals("loop")
                && (tokenText.equals("index") || tokenText.equals("revindex"))) {
            throw createError(
                    token,
                    "loop.%1$s counts from 0 in Pebble, and from 1 in Jinja; write loop.%1$s0 + 1, or name the file .peb and write loop.%1$s + 1"
                            .formatted(tokenText));
        } else if (tokenText.equals("range") && getTokenText(tag, index + 1).equals("(") && !previousText.equals(".")) {
            throw createError(
                    token,
                    "range includes its end in Pebble, but not in Jinja; write from..(to - 1), or name the file .peb and write range(from, to - 1)");
        } else if (tokenText.equals("/")) {
            throw createError(
                    token, "7 / 2 is 3 in Pebble, and 3.5 in Jinja" + RENAME_HINT + "7 / 2 for 3, or 7.0 / 2 for 3.5");
        } else if (previousText.equals("|") && MESSAGES_BY_FILTER.containsKey(tokenText)) {
            throw createError(token, MESSAGES_BY_FILTER.get(tokenText));
        } else if (token.test(Token.Type.STRING_INTERPOLATION_START)) {
            throw createError(
                    token,
                    "Pebble evaluates #{...} inside double quotes; use single quotes to keep it as text, or ~ to join");
        } else if (token.test(Token.Type.STRING)
                && (token.getValue().contains("\\n") || token.getValue().contains("\\t"))) {
            throw createError(
                    token, "Pebble keeps \\n and \\t in a string as two characters; type the line break or tab itself");
        } else if (tokenText.equals("not")
                && !getNextOperator(tag, index).isEmpty()
                && !LOGICAL_OPERATORS.contains(getNextOperator(tag, index))) {
            throw createError(
                    token,
                    "not binds tighter in Pebble than in Jinja; write not (a " + getNextOperator(tag, index) + " b)");
        } else if (tokenText.equals("~") && getNextOperator(tag, index).equals("|")) {
            throw createError(
                    token, "Pebble filters all of a ~ b, and Jinja only b; write a ~ (b | filter) or (a ~ b) | filter");
        }
    }

    private void checkLogicAsValue(List<Token> tag) {
        List<String> tokenTexts = IntStream.range(0, tag.size())
                .mapToObj(index -> getTokenText(tag, index))
                .toList();
        if (tokenTexts.stream().anyMatch(LOGICAL_OPERATORS::contains)
                && tokenTexts.stream().noneMatch(BOOLEAN_OPERATORS::contains)) {
            throw createError(
                    tag.getFirst(),
                    "or and and give true or false in Pebble, but one of the two values in Jinja; write a | default(b), or a ? a : b");
        }
    }

    /**
     * Returns the operator that follows the operand after {@code index}, or an empty string if the expression ends
     * first.
     */
    private static String getNextOperator(List<Token> tag, int index) {
        int depth = 0;
        for (int i = index + 2; i < tag.size() + 1; i++) {
            depth += switch (getTokenText(tag, i - 1)) {
                case "(", "[", "{" -> 1;
                case ")", "]", "}" -> -1;
                default -> 0;
            };
            if (depth < 0 || (depth == 0 && Set.of(",", "?", ":").contains(getTokenText(tag, i)))) {
                break;
            }
            if (depth == 0 && i < tag.size() && tag.get(i).test(Token.Type.OPERATOR)) {
                return getTokenText(tag, i);
            }
        }
        return "";
    }

    /**
     * Returns the text of the token at {@code index}, or an empty string for a string literal or an index outside
     * {@code tag}.
     */
    private static String getTokenText(List<Token> tag, int index) {
        return index < 0 || index >= tag.size() || tag.get(index).test(Token.Type.STRING)
                ? ""
                : Strings.nullToEmpty(tag.get(index).getValue());
    }

    private PebbleException createError(Token token, String message) {
        return new PebbleException(null, message, token.getLineNumber(), templatePath);
    }
}
