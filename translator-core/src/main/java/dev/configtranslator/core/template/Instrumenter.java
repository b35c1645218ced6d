package dev.configtranslator.core.template;

import dev.configtranslator.model.error.InputException;
import io.pebbletemplates.pebble.error.PebbleException;
import io.pebbletemplates.pebble.extension.AbstractNodeVisitor;
import io.pebbletemplates.pebble.extension.NodeVisitor;
import io.pebbletemplates.pebble.node.AbstractRenderableNode;
import io.pebbletemplates.pebble.node.BodyNode;
import io.pebbletemplates.pebble.node.IfNode;
import io.pebbletemplates.pebble.node.IncludeNode;
import io.pebbletemplates.pebble.node.PrintNode;
import io.pebbletemplates.pebble.node.RenderableNode;
import io.pebbletemplates.pebble.node.SetNode;
import io.pebbletemplates.pebble.node.TextNode;
import io.pebbletemplates.pebble.node.expression.BlockFunctionExpression;
import io.pebbletemplates.pebble.node.expression.Expression;
import io.pebbletemplates.pebble.node.expression.ParentFunctionExpression;
import io.pebbletemplates.pebble.template.EvaluationContextImpl;
import io.pebbletemplates.pebble.template.PebbleTemplateImpl;
import io.pebbletemplates.pebble.utils.Pair;
import java.io.IOException;
import java.io.Writer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Rewrites a parsed template so that it prints placeholders, emits source line markers and counts its steps. */
final class Instrumenter extends AbstractNodeVisitor {
    private final ToIntFunction<TemplateLocation> locationRegistry;

    private final LineIndex lineIndex;

    Instrumenter(PebbleTemplateImpl template, String source, ToIntFunction<TemplateLocation> locationRegistry) {
        super(template);
        lineIndex = new LineIndex(source);
        this.locationRegistry = locationRegistry;
    }

    @Override
    public void visit(BodyNode body) {
        super.visit(body);
        body.getChildren().replaceAll(this::rewriteNode);
        body.getChildren().addFirst(new StepCounterNode(body.getLineNumber(), null));
    }

    @Override
    public void visit(IfNode node) {
        super.visit(node);
        node.getConditionsWithBodies()
                .replaceAll(branch -> new Pair<>(MappedExpression.toCondition(branch.getLeft()), branch.getRight()));
    }

    @Override
    public void visit(PrintNode node) {
        Expression<?> source = MappedExpression.withTernaryConditions(node.getExpression());
        boolean isSafeOutput = source instanceof BlockFunctionExpression || source instanceof ParentFunctionExpression;
        if (!isSafeOutput) {
            node.setExpression(new MappedExpression<>(source, node.getLineNumber(), Instrumenter::printValue));
        }
    }

    private static String printValue(@Nullable Object value) {
        RenderContext.getCurrent().countValueSize(value);
        return SafeOutput.wrapSafeString(value) instanceof SafeOutput safeOutput
                ? safeOutput.text()
                : RenderContext.getCurrent().createPlaceholder(TemplateValueConverter.toScalar(value), false);
    }

    private RenderableNode rewriteNode(RenderableNode node) {
        return switch (node) {
            case TextNode text ->
                new TextNode(insertLineMarkers(new String(text.getData()), text.getLineNumber()), text.getLineNumber());
            case SetNode set ->
                new SetNode(set.getLineNumber(), set.getName(), MappedExpression.withTernaryConditions(set.getValue()));
            case IncludeNode include -> new StepCounterNode(include.getLineNumber(), include);
            default -> node;
        };
    }

    private String insertLineMarkers(String text, int lastLine) {
        var markedText = new StringBuilder();
        int line = lineIndex.getFirstLine(text, lastLine);
        int lastMarkedLine = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                line++;
            } else if (line != lastMarkedLine && !Character.isWhitespace(c)) {
                markedText.append(PlaceholderMarkers.formatMarker(
                        PlaceholderMarkers.LINE,
                        locationRegistry.applyAsInt(
                                new TemplateLocation(getTemplate().getName(), line))));
                lastMarkedLine = line;
            }
            markedText.append(c);
        }
        return markedText.toString();
    }

    /**
     * Counts one step for each loop iteration, branch, macro call and include. It also adds its line number to the
     * error of a failed include.
     */
    private static final class StepCounterNode extends AbstractRenderableNode {
        private final @Nullable RenderableNode delegate;

        StepCounterNode(int line, @Nullable RenderableNode delegate) {
            super(line);
            this.delegate = delegate;
        }

        @Override
        public void render(PebbleTemplateImpl self, Writer writer, EvaluationContextImpl context) throws IOException {
            try {
                RenderContext.getCurrent().countStep();
                if (delegate != null) {
                    delegate.render(self, writer, context);
                }
            } catch (InputException e) {
                throw new PebbleException(e, e.getMessage(), getLineNumber(), self.getName());
            }
        }

        @Override
        public void accept(NodeVisitor visitor) {
            visitor.visit(this);
        }
    }
}
