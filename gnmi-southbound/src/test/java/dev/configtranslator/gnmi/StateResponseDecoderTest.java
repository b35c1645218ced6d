package dev.configtranslator.gnmi;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateResponseDecoderTest {
    private static final UnresolvedPath LEAF_PATH = UnresolvedPath.parse("/m:top/links/link[group=g][id=7]/state");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /top/links/link[group=g][id=7]/state     | "up"
            /m:top/links/link[id="7"][group="g"]/state | {"state": "up"}
            /top/links/link[group=g][id=7]           | {"state": "up"}
            /top/links/link[group=g][id=7]           | [{"id": 7, "group": "g", "m:state": "up"}]
            /top/links/link                          | [{"id": 8, "group": "g", "state": "down"}, {"id": 7, "group": "g", "state": "up"}]
            /top                                     | {"links": {"link": [{"id": 7, "group": "g", "state": "up"}, {"state": "down"}]}}
            """)
    void decodesLeafFromUpdateAtLeafOrAnyAncestor(String path, String json) {
        var update = Gnmi.Update.newBuilder()
                .setVal(Gnmi.TypedValue.newBuilder().setJsonIetfVal(ByteString.copyFromUtf8(json)));
        UnresolvedPath.parse(path)
                .steps()
                .forEach(step -> update.getPathBuilder()
                        .addElem(Gnmi.PathElem.newBuilder().setName(step.name()).putAllKey(step.keys())));
        assertThat(StateResponseDecoder.decode(
                        List.of(Gnmi.Notification.newBuilder().addUpdate(update).build()), LEAF_PATH))
                .containsEntry(LEAF_PATH, "up");
    }

    @Test
    void discardsContentOfContainer() {
        UnresolvedPath containerPath = UnresolvedPath.parse("/m:top/aaa");
        var update = Gnmi.Update.newBuilder()
                .setVal(Gnmi.TypedValue.newBuilder().setJsonIetfVal(ByteString.copyFromUtf8("{\"password\": \"p\"}")));
        List.of("top", "aaa")
                .forEach(name -> update.getPathBuilder()
                        .addElem(Gnmi.PathElem.newBuilder().setName(name)));
        assertThat(StateResponseDecoder.decode(
                        List.of(Gnmi.Notification.newBuilder().addUpdate(update).build()), containerPath))
                .isEqualTo(Map.of(containerPath, "(not a single value)"));
    }
}
