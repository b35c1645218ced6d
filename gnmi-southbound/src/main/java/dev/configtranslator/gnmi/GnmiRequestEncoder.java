package dev.configtranslator.gnmi;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.platform.GnmiDialect;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.JsonIetfEncoder;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SecretRef;
import java.util.Map;

/**
 * Encodes requests with no prefix, JSON_IETF even for a single leaf, and no write above the owned entry or leaf. An
 * unresolved secret reference is encoded as its display text.
 */
record GnmiRequestEncoder(GnmiDialect dialect, PathForm form, boolean quoteKeys) {
    /** Uses the dialect's first path form if {@code profile} specifies none. */
    static GnmiRequestEncoder of(ConnectionProfile profile, GnmiDialect dialect) {
        return new GnmiRequestEncoder(
                dialect,
                profile.pathForm() == PathForm.AUTO ? dialect.pathForms().getFirst() : profile.pathForm(),
                profile.quoteKeys());
    }

    Gnmi.GetRequest encodeConfigGet(DataPath path) {
        return encodeGet(encodePath(path), Gnmi.GetRequest.DataType.CONFIG);
    }

    /**
     * With {@code allEntries}, omits the list keys, so that the request matches every entry of each list on the path.
     */
    Gnmi.GetRequest encodeStateGet(UnresolvedPath leaf, boolean allEntries) {
        var path = Gnmi.Path.newBuilder();
        leaf.steps()
                .forEach(step -> path.addElem(Gnmi.PathElem.newBuilder()
                        .setName(step.name())
                        .putAllKey(allEntries ? Map.of() : step.keys())));
        String firstElementName = path.getElem(0).getName();
        path.getElemBuilder(0).setName(firstElementName.substring(firstElementName.indexOf(':') + 1));
        return encodeGet(
                qualifyPath(firstElementName.substring(0, firstElementName.indexOf(':')), path),
                Gnmi.GetRequest.DataType.ALL);
    }

    private static Gnmi.GetRequest encodeGet(Gnmi.Path path, Gnmi.GetRequest.DataType type) {
        return Gnmi.GetRequest.newBuilder()
                .addPath(path)
                .setType(type)
                .setEncoding(Gnmi.Encoding.JSON_IETF)
                .build();
    }

    Gnmi.SetRequest encodeSet(ConfigEdit edit) {
        var request = Gnmi.SetRequest.newBuilder();
        edit.deletes().forEach(path -> request.addDelete(encodePath(path)));
        JsonIetfEncoder.encodeSubtrees(edit.writes()).forEach((path, value) -> {
            var update = Gnmi.Update.newBuilder()
                    .setPath(encodePath(path))
                    .setVal(Gnmi.TypedValue.newBuilder()
                            .setJsonIetfVal(ByteString.copyFromUtf8(Json.write(formatSecrets(value)))));
            // An update would merge with the existing items of a leaf-list.
            if (path.getNode().kind() == SchemaNode.Kind.LEAF_LIST) {
                request.addReplace(update);
            } else {
                request.addUpdate(update);
            }
        });
        return request.build();
    }

    private static DocumentNode formatSecrets(DocumentNode doc) {
        SecretRef secret = SecretRef.tryParse(doc);
        return secret != null
                ? Scalar.of(secret.toDisplayText())
                : switch (doc) {
                    case Scalar scalar -> scalar;
                    case Sequence sequence ->
                        new Sequence(Lists.transform(sequence.items(), GnmiRequestEncoder::formatSecrets), 0);
                    case Mapping mapping ->
                        new Mapping(Maps.transformValues(mapping.entries(), GnmiRequestEncoder::formatSecrets), 0);
                };
    }

    private Gnmi.Path encodePath(DataPath path) {
        var result = Gnmi.Path.newBuilder();
        for (DataPath step : path.getSteps()) {
            var element = Gnmi.PathElem.newBuilder()
                    .setName(step.getParent().isRoot() ? step.getNode().name() : step.getMemberName());
            for (int i = 0; i < step.getKeys().size(); i++) {
                LeafValue.Atom key = step.getKeys().get(i);
                String text = key.isSecret()
                        ? SecretRef.of(key).toDisplayText()
                        : dialect.qualifiesIdentityKeys() ? key.text() : key.toKeyText();
                element.putKey(
                        step.getNode().keys().get(i),
                        quoteKeys && key.form() != LeafValue.Form.LITERAL ? '"' + text + '"' : text);
            }
            result.addElem(element);
        }
        return qualifyPath(path.getTopLevelNode().module(), result);
    }

    private Gnmi.Path qualifyPath(String module, Gnmi.Path.Builder path) {
        if (module.startsWith("openconfig-")) {
            return path.setOrigin("openconfig").build();
        }
        if (form == PathForm.MODULE) {
            return path.setOrigin(module).build();
        }
        path.getElemBuilder(0).setName(module + ":" + path.getElem(0).getName());
        return path.setOrigin(form == PathForm.NATIVE_ORIGIN ? dialect.nativeOrigin() : "")
                .build();
    }
}
