package dev.configtranslator.core.template;

import io.pebbletemplates.pebble.extension.NodeVisitor;
import io.pebbletemplates.pebble.node.expression.Expression;
import io.pebbletemplates.pebble.node.expression.TernaryExpression;
import io.pebbletemplates.pebble.template.EvaluationContextImpl;
import io.pebbletemplates.pebble.template.PebbleTemplateImpl;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An expression that evaluates {@code source} and applies {@code function} to the result. */
record MappedExpression<T extends @Nullable Object>(
        Expression<?> source, int line, Function<@Nullable Object, T> function) implements Expression<T> {
    static MappedExpression<Boolean> toCondition(Expression<?> source) {
        return new MappedExpression<>(source, source.getLineNumber(), TemplateValueConverter::isTruthy);
    }

    /**
     * Returns {@code source} with the conditions of {@code a ? b : c} evaluated by the same rules as those of {@code
     * if}.
     */
    static Expression<?> withTernaryConditions(Expression<?> source) {
        return source instanceof TernaryExpression ternary
                ? new TernaryExpression(
                        toCondition(ternary.getExpression1()),
                        withTernaryConditions(ternary.getExpression2()),
                        withTernaryConditions(ternary.getExpression3()),
                        ternary.getLineNumber(),
                        "")
                : source;
    }

    @Override
    public T evaluate(PebbleTemplateImpl self, EvaluationContextImpl context) {
        return RenderContext.runAtLine(self, line, () -> function.apply(source.evaluate(self, context)));
    }

    @Override
    public int getLineNumber() {
        return line;
    }

    @Override
    public void accept(NodeVisitor visitor) {
        visitor.visit(this);
    }
}
