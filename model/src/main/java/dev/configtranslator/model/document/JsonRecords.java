package dev.configtranslator.model.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.format.StoredEnum;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Maps records to and from JSON, in the formats of {@link Json}. It is a separate class so that a command that maps no
 * record does not load Jackson databind.
 *
 * <p>Components are written in declaration order, and omitted if they are null or an empty {@code Optional}. A {@link
 * StoredEnum} is its stored name, and a {@link DocumentNode} is embedded. Reading ignores unknown properties, and
 * gives a missing component its default: null, an empty {@code Optional}, 0 or false.
 */
public final class JsonRecords {
    static final JsonMapper MAPPER = JsonMapper.builder(Json.FACTORY)
            .annotationIntrospector(new StoredEnumIntrospector())
            .addModule(new SimpleModule()
                    .addSerializer(DocumentNode.class, new DocumentSerializer())
                    .addDeserializer(DocumentNode.class, new DocumentDeserializer<>(DocumentNode.class))
                    .addDeserializer(Mapping.class, new DocumentDeserializer<>(Mapping.class)))
            .changeDefaultPropertyInclusion(
                    _ -> JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, JsonInclude.Include.ALWAYS))
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();
    private static final ObjectWriter PRETTY_WRITER = MAPPER.writer().with(Json.createPrettyPrinter());

    private JsonRecords() {}

    /** Writes {@code value}, a record or a collection or map of records, like {@link Json#write}. */
    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** Writes {@code value} like {@link Json#writePretty}, with a final newline. */
    public static String writePretty(Object value) {
        return PRETTY_WRITER.writeValueAsString(value) + "\n";
    }

    /** Throws {@link InputException} if {@code text} is not the JSON of a {@code type}. */
    public static <T> T read(String text, Class<T> type) {
        T value;
        try {
            value = MAPPER.readValue(text, type);
        } catch (JacksonException e) {
            throw Json.createInvalidJsonError(e);
        }
        if (value == null) {
            throw new InputException("invalid JSON: the top-level value is null");
        }
        return value;
    }

    private static final class StoredEnumIntrospector extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public String[] findEnumValues(
                MapperConfig<?> config, AnnotatedClass enumClass, Enum<?>[] constants, String[] names) {
            for (int index = 0; index < constants.length; index++) {
                if (constants[index] instanceof StoredEnum constant) {
                    names[index] = constant.getStoredName();
                }
            }
            return super.findEnumValues(config, enumClass, constants, names);
        }
    }

    private static final class DocumentSerializer extends ValueSerializer<DocumentNode> {
        @Override
        public void serialize(DocumentNode doc, JsonGenerator generator, SerializationContext context) {
            Json.writeNode(doc, generator);
        }
    }

    private static final class DocumentDeserializer<T extends DocumentNode> extends ValueDeserializer<T> {
        private final Class<T> type;

        DocumentDeserializer(Class<T> type) {
            this.type = type;
        }

        @Override
        public T deserialize(JsonParser parser, DeserializationContext context) {
            DocumentNode doc = Json.readNode(parser, null, 1);
            return type.isInstance(doc)
                    ? type.cast(doc)
                    : context.reportInputMismatch(type, "expected a mapping, but found %s", doc.describeValue());
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) {
            return type.isInstance(Scalar.NULL) ? Scalar.NULL : null;
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return null;
        }
    }
}
