package dev.configtranslator.model.document;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.format.StoredEnum;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Reads stored records like {@link JsonRecords}, but detects corruption, and reports it in the wording of {@link
 * Mapping}. A missing collection is empty and a missing boolean is false. Any other component is required, unless it is
 * annotated with {@code @JsonSetter(nulls = SET)}. An {@code int} must not be negative.
 */
public final class StrictJsonRecords {
    private static final JsonMapper MAPPER = createMapper();

    private StrictJsonRecords() {}

    private static JsonMapper createMapper() {
        JsonMapper.Builder builder = JsonRecords.MAPPER
                .rebuild()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .addModule(new SimpleModule("counts").addDeserializer(int.class, new CountDeserializer()))
                .changeDefaultNullHandling(_ -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));
        for (Class<?> type : List.of(Map.class, SortedMap.class, List.class, SortedSet.class, boolean.class)) {
            builder.withConfigOverride(
                    type, override -> override.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
        }
        return builder.build();
    }

    /** Builds and caches the deserializer of {@code type}, which is most of the cost of a first {@link #read}. */
    public static void preloadType(Class<?> type) {
        MAPPER.readerFor(type);
    }

    /** Throws {@link InputException} if {@code text} is not the JSON of a {@code type}. */
    public static <T> T read(String text, Class<T> type) {
        T value;
        try {
            value = MAPPER.readValue(text, type);
        } catch (JacksonException e) {
            // Parsing again reports a syntax error, and gives access to the invalid value.
            throw describeFailure(Json.read(text), e);
        }
        if (value == null) {
            throw new InputException("the file must be a mapping, but is empty");
        }
        return value;
    }

    private static InputException describeFailure(DocumentNode document, JacksonException failure) {
        if (failure instanceof InvalidNullException missingField && missingField.getPropertyName() != null) {
            return new InputException(missingField.getPropertyName().getSimpleName() + " is missing");
        }
        if (!(failure instanceof MismatchedInputException mismatch) || mismatch.getTargetType() == null) {
            return new InputException(MessageFormatter.describeRootCause(failure));
        }
        DocumentNode node = document;
        String name = "the file";
        for (JacksonException.Reference step : failure.getPath()) {
            String key = step.getPropertyName();
            node = key != null
                    ? node.asMapping(name).getRequired(key)
                    : node.asList(name).get(step.getIndex());
            name = key != null ? key : "an item of " + name;
        }
        return new InputException(
                name + " must be " + describeType(mismatch.getTargetType()) + ", but is " + node.describeValue());
    }

    private static String describeType(Class<?> type) {
        if (type == int.class || type == Integer.class) {
            return "an integer from 0 to " + Integer.MAX_VALUE;
        }
        if (type == boolean.class) {
            return "true or false";
        }
        if (type == Instant.class) {
            return "an ISO 8601 time";
        }
        if (StoredEnum.class.isAssignableFrom(type)) {
            return "one of "
                    + Stream.of(type.getEnumConstants())
                            .map(constant -> Ascii.toLowerCase(((StoredEnum) constant).getStoredName()))
                            .toList();
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "a list";
        }
        boolean isText = type == String.class
                || Stream.of(type.getMethods()).anyMatch(method -> method.isAnnotationPresent(JsonValue.class));
        return isText ? "a single value" : "a mapping";
    }

    private static final class CountDeserializer extends ValueDeserializer<Integer> {
        @Override
        public Integer deserialize(JsonParser parser, DeserializationContext context) {
            Integer count = Ints.tryParse(parser.getString());
            return count != null && count >= 0 ? count : context.reportInputMismatch(int.class, "not a count");
        }
    }
}
