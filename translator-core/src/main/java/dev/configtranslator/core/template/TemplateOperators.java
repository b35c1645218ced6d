package dev.configtranslator.core.template;

import com.google.common.base.Ascii;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.InputException;
import io.pebbletemplates.pebble.error.AttributeNotFoundException;
import io.pebbletemplates.pebble.extension.NodeVisitor;
import io.pebbletemplates.pebble.node.TestInvocationExpression;
import io.pebbletemplates.pebble.node.expression.BinaryExpression;
import io.pebbletemplates.pebble.node.expression.Expression;
import io.pebbletemplates.pebble.node.expression.FilterExpression;
import io.pebbletemplates.pebble.node.expression.UnaryNotExpression;
import io.pebbletemplates.pebble.operator.BinaryOperator;
import io.pebbletemplates.pebble.operator.BinaryOperatorImpl;
import io.pebbletemplates.pebble.operator.UnaryOperator;
import io.pebbletemplates.pebble.operator.UnaryOperatorImpl;
import io.pebbletemplates.pebble.template.EvaluationContextImpl;
import io.pebbletemplates.pebble.template.PebbleTemplateImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Wraps Pebble's operators so that their cost is bounded and their result does not depend on whether a resource quotes
 * its numbers and booleans.
 */
public final class TemplateOperators {
    private static final Set<String> NUMERIC_OPERATORS = Set.of("-", "*", "/", "%", "<", ">", "<=", ">=", "..");

    private TemplateOperators() {}

    static UnaryOperator adaptOperator(UnaryOperator builtInOperator) {
        return builtInOperator.getSymbol().equals("not")
                ? new UnaryOperatorImpl("not", builtInOperator.getPrecedence(), NotExpression.class)
                : builtInOperator;
    }

    static BinaryOperator adaptOperator(BinaryOperator builtInOperator) {
        return new BinaryOperatorImpl(
                builtInOperator.getSymbol(),
                builtInOperator.getPrecedence(),
                builtInOperator.getSymbol().equals("|")
                        ? PipeExpression::new
                        : () -> new BoundedBinaryExpression(builtInOperator),
                builtInOperator.getType(),
                builtInOperator.getAssociativity());
    }

    /** Public because Pebble creates it by reflection. */
    public static final class NotExpression extends UnaryNotExpression {
        @Override
        public void setChildExpression(Expression<?> child) {
            super.setChildExpression(MappedExpression.toCondition(child));
        }
    }

    private static final class PipeExpression extends FilterExpression {
        @Override
        public void setLeft(Expression<?> input) {
            super.setLeft(
                    new MappedExpression<@Nullable Object>(input, input.getLineNumber(), SafeOutput::wrapSafeString));
        }
    }

    private record ConstantExpression(@Nullable Object value) implements Expression<@Nullable Object> {
        @Override
        public @Nullable Object evaluate(PebbleTemplateImpl self, EvaluationContextImpl context) {
            return value;
        }

        @Override
        public int getLineNumber() {
            return 0;
        }

        @Override
        public void accept(NodeVisitor visitor) {
            visitor.visit(this);
        }
    }

    private static final class BoundedBinaryExpression extends BinaryExpression<Object> {
        private final BinaryOperator builtInOperator;

        BoundedBinaryExpression(BinaryOperator builtInOperator) {
            this.builtInOperator = builtInOperator;
        }

        @Override
        public Object evaluate(PebbleTemplateImpl self, EvaluationContextImpl context) {
            Expression<?> left = getLeftExpression();
            Expression<?> right = getRightExpression();
            return RenderContext.runAtLine(self, getLineNumber(), () -> switch (builtInOperator.getSymbol()) {
                case "and" ->
                    TemplateValueConverter.isTruthy(left.evaluate(self, context))
                            && TemplateValueConverter.isTruthy(right.evaluate(self, context));
                case "or" ->
                    TemplateValueConverter.isTruthy(left.evaluate(self, context))
                            || TemplateValueConverter.isTruthy(right.evaluate(self, context));
                case "is", "is not" -> applyBuiltInOperator(getTestOperand(self, context), right, self, context);
                default -> evaluateOperator(left.evaluate(self, context), right.evaluate(self, context), self, context);
            });
        }

        /**
         * Returns the operand of a test. The tests {@code null} and {@code empty} treat a missing attribute as null
         * instead of failing.
         */
        private Expression<?> getTestOperand(PebbleTemplateImpl self, EvaluationContextImpl context) {
            String testName = ((TestInvocationExpression) getRightExpression()).getTestName();
            if (!testName.equals("null") && !testName.equals("empty")) {
                return getLeftExpression();
            }
            try {
                return new ConstantExpression(getLeftExpression().evaluate(self, context));
            } catch (AttributeNotFoundException _) {
                return new ConstantExpression(null);
            }
        }

        private Object evaluateOperator(
                @Nullable Object rawLeft,
                @Nullable Object rawRight,
                PebbleTemplateImpl self,
                EvaluationContextImpl context) {
            String symbol = builtInOperator.getSymbol();
            if (symbol.equals("~")) {
                String joined = TemplateValueConverter.toScalar(rawLeft).text()
                        + TemplateValueConverter.toScalar(rawRight).text();
                RenderContext.getCurrent().countValueSize(joined);
                return joined;
            }
            RenderContext.getCurrent().countScanSteps(rawLeft);
            boolean isNumeric = NUMERIC_OPERATORS.contains(symbol);
            Object left = coerceOperand(rawLeft, isNumeric ? Long.valueOf(0) : rawRight);
            Object right = coerceOperand(rawRight, isNumeric ? Long.valueOf(0) : rawLeft);
            if (symbol.equals("+")
                    && coerceOperand(left, 0L) instanceof Long a
                    && coerceOperand(right, 0L) instanceof Long b) {
                return Math.addExact(a, b);
            }
            if (left instanceof Long a && right instanceof Long b && (symbol.equals("*") || symbol.equals("-"))) {
                return symbol.equals("*") ? Math.multiplyExact(a, b) : Math.subtractExact(a, b);
            }
            if (symbol.equals("+") && (left instanceof String) != (right instanceof String)) {
                throw new InputException("+ cannot add text and a number; join text with ~");
            }
            if (symbol.equals("..") && left instanceof Number from && right instanceof Number to) {
                RenderContext.getCurrent().countItems((long) Math.abs(to.doubleValue() - from.doubleValue()));
            }
            if (left instanceof List<?> items && (symbol.equals("+") || symbol.equals("-"))) {
                // Copy the left operand, because Pebble mutates it.
                left = new ArrayList<>(items);
            }
            Object result =
                    applyBuiltInOperator(new ConstantExpression(left), new ConstantExpression(right), self, context);
            RenderContext.getCurrent().countValueSize(result);
            return result;
        }

        /**
         * Converts a string {@code value} to the integer or boolean that it represents, if {@code otherOperand} is a
         * number or a boolean.
         */
        private static @Nullable Object coerceOperand(@Nullable Object value, @Nullable Object otherOperand) {
            if (SafeOutput.wrapSafeString(value) instanceof SafeOutput) {
                return coerceOperand(TemplateValueConverter.toScalar(value).text(), otherOperand);
            }
            if (!(value instanceof String text)
                    || !(otherOperand instanceof Number || otherOperand instanceof Boolean)) {
                return value;
            }
            Object coerced = TemplateValueConverter.toTemplateValue(Scalar.parsePlain(Ascii.toLowerCase(text), 0));
            return coerced instanceof Long || coerced instanceof Boolean ? coerced : value;
        }

        private Object applyBuiltInOperator(
                Expression<?> left, Expression<?> right, PebbleTemplateImpl self, EvaluationContextImpl context) {
            BinaryExpression<?> operation = builtInOperator.createInstance();
            operation.setLeft(left);
            operation.setRight(right);
            operation.setLineNumber(getLineNumber());
            return operation.evaluate(self, context);
        }
    }
}
