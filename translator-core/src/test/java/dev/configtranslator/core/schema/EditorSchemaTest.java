package dev.configtranslator.core.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.configtranslator.core.pipeline.TranslatorDefinitions;
import dev.configtranslator.core.testing.InMemoryRepositories;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditorSchemaTest {
    @ParameterizedTest
    @ValueSource(strings = {"l2tunnel", "l2link", "l3vpn"})
    void acceptsSampleAndRejectsMisspelledField(String kind) {
        var repos = new InMemoryRepositories();
        var schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(EditorSchema.generateJson(TranslatorDefinitions.read(repos.getSourceTree(), repos.layout)
                        .translators()));
        String sample = repos.source.get("samples/" + kind + ".yaml");

        assertThat(schema.validate(sample, InputFormat.YAML)).isEmpty();
        assertThat(schema.validate(sample.replaceFirst("deviceName", "device"), InputFormat.YAML))
                .isNotEmpty();
    }
}
