package dev.configtranslator.model.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.error.InputException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnresolvedPathTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/b                     | /a/b
            //a//b/                 | /a/b
            /                       | /
            /a[k=Gi0/0/0/1][j= x y ]| /a[k=Gi0/0/0/1][j=x y]
            /a[k=x=y:z]/m:b         | /a[k=x=y:z]/m:b
            mod:/a                  | mod:/a
            /a[k=\\[1\\]]           | /a[k=\\[1\\]]
            """)
    void parsesSdcioSyntax(String text, String expectedText) {
        assertThat(UnresolvedPath.parse(text).toText()).isEqualTo(expectedText);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a[k=v", "/a[k]", "/a[=v]", "/a[k=]", "/a[k=v]b", "/a]", "/[k=v]", "/a[k=1][k=2]"})
    void includesInvalidPathInErrorMessage(String text) {
        assertThatThrownBy(() -> UnresolvedPath.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(text);
    }

    @Test
    void parsesCanonicalKeysThatUserSyntaxCannotRepresent() {
        assertThat(UnresolvedPath.parseCanonical("/m:a/list[x=][y= 0/1 ][z=\\[b\\]\\\\]/leaf")
                        .steps())
                .containsExactly(
                        new UnresolvedPath.Step("m:a", Map.of()),
                        new UnresolvedPath.Step("list", Map.of("x", "", "y", " 0/1 ", "z", "[b]\\")),
                        new UnresolvedPath.Step("leaf", Map.of()));
    }

    @Test
    void roundTripsOrRejectsRandomKeyValues() {
        var random = new Random(2);
        for (int iteration = 0; iteration < 5000; iteration++) {
            String key = random.ints(1 + random.nextInt(5), 0, 8)
                    .mapToObj(i -> "a[]\\/= :".substring(i, i + 1))
                    .collect(Collectors.joining());
            var path = new UnresolvedPath(
                    "",
                    List.of(
                            new UnresolvedPath.Step("list", Map.of("k", key)),
                            new UnresolvedPath.Step("leaf", Map.of())));
            if (key.equals(key.strip()) && !key.endsWith("\\")) {
                assertThat(UnresolvedPath.parse(path.toText())).isEqualTo(path);
            } else {
                assertThatThrownBy(path::toText).isInstanceOf(InputException.class);
            }
        }
    }
}
