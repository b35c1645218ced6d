package dev.configtranslator.device.secret;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.LeafValue.Atom;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Removes secrets from the data and the error texts that one device returns. */
final class SecretMasker {
    private final SecretResolver resolver;
    private final Set<String> observedPlaintexts = new HashSet<>();

    SecretMasker(SecretResolver resolver) {
        this.resolver = resolver;
    }

    /** Masks a state value that contains a stored secret. */
    Map<UnresolvedPath, String> maskState(Map<UnresolvedPath, String> values) {
        Set<String> secrets = resolver.getStoredPlaintexts();
        return ImmutableMap.copyOf(Maps.transformValues(
                values, value -> secrets.stream().anyMatch(value::contains) ? Atom.MASKED.text() : value));
    }

    /** Returns {@code text} with every secret masked that was sent to this device or read from it. */
    String redactSecrets(String text) {
        String redactedText = text;
        for (String secret : Stream.concat(resolver.getResolvedPlaintexts().stream(), observedPlaintexts.stream())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            String escaped = Json.write(Scalar.of(secret));
            for (String variant : List.of(
                    secret,
                    escaped.substring(1, escaped.length() - 1),
                    CharMatcher.is('!').trimLeadingFrom(secret))) {
                // The message of a DeviceException is a single line, and so is any secret in it.
                String singleLineVariant = MessageFormatter.toSingleLine(variant);
                redactedText = singleLineVariant.isEmpty()
                        ? redactedText
                        : redactedText.replace(singleLineVariant, Atom.MASKED.text());
            }
        }
        return redactedText;
    }

    /**
     * Returns {@code running} without plaintext secrets. A list key that equals a known secret becomes its reference.
     * So does a leaf to which a secret was written, whatever its value, because a device may return passwords hashed.
     *
     * @param written the values written to the device, the most certain first
     * @param desired the values to be written
     */
    RunningConfig maskSecrets(
            RunningConfig running, List<Map<DataPath, LeafValue>> written, List<Map<DataPath, LeafValue>> desired) {
        var context = new MaskingContext();
        Iterables.concat(written, desired).forEach(valuesByPath -> valuesByPath.forEach(context::registerValue));
        var maskedValues = new LinkedHashMap<DataPath, LeafValue>();
        running.valuesByPath().forEach((path, value) -> {
            DataPath maskedPath = context.maskPath(path);
            maskedValues.put(
                    maskedPath,
                    context.isSecret(path.getNode()) || context.containsStoredSecret(value)
                            ? maskLeaf(maskedPath, value, written)
                            : value);
        });
        return new RunningConfig(
                maskedValues,
                running.opaquePaths().stream().map(context::maskPath).collect(Collectors.toSet()));
    }

    private LeafValue maskLeaf(DataPath path, LeafValue value, List<Map<DataPath, LeafValue>> written) {
        Optional<LeafValue> writtenValue = written.stream()
                .map(valuesByPath -> valuesByPath.get(path))
                .filter(Objects::nonNull)
                .findFirst();
        if (writtenValue.isPresent() && !writtenValue.get().isSecret()) {
            return writtenValue.get().equals(value) ? value : Atom.MASKED;
        }
        if (value instanceof Atom atom) {
            observedPlaintexts.add(atom.text());
        }
        return writtenValue.orElse(Atom.MASKED);
    }

    private final class MaskingContext {
        /**
         * The secrets that Configs assign to each node. These nodes are masked in addition to those that the schema
         * marks as secret.
         */
        private final Map<SchemaNode, Set<Atom>> secretsByNode = new HashMap<>();

        private final Map<DataPath, DataPath> maskedPaths = new HashMap<>();
        private final Set<String> plainKeys = new HashSet<>();
        private final Set<String> storedSecrets = resolver.getStoredPlaintexts();
        /**
         * Stored secret values that a Config also contains literally. Masking them would only hide owned configuration.
         */
        private final Set<String> literalValues = new HashSet<>();

        private int unknownSecretCount;

        void registerValue(DataPath path, LeafValue value) {
            if (!storedSecrets.isEmpty()) {
                Stream.concat(streamAtoms(value), path.getKeys().stream())
                        .map(Atom::text)
                        .filter(storedSecrets::contains)
                        .forEach(literalValues::add);
            }
            if (value.isSecret()) {
                secretsByNode
                        .computeIfAbsent(path.getNode(), _ -> new HashSet<>())
                        .add((Atom) value);
            }
            for (int i = 0; i < path.getKeys().size(); i++) {
                plainKeys.add(path.getKeys().get(i).text());
                if (path.getKeys().get(i).isSecret()) {
                    secretsByNode
                            .computeIfAbsent(
                                    path.getNode()
                                            .getKeyNode(path.getNode().keys().get(i)),
                                    _ -> new HashSet<>())
                            .add(path.getKeys().get(i));
                }
            }
        }

        /** Returns whether {@code value} contains a stored secret, regardless of its node. */
        boolean containsStoredSecret(LeafValue value) {
            return !storedSecrets.isEmpty()
                    && streamAtoms(value)
                            .anyMatch(atom -> atom.form() == LeafValue.Form.STRING
                                    && storedSecrets.contains(atom.text())
                                    && !literalValues.contains(atom.text()));
        }

        private static Stream<Atom> streamAtoms(LeafValue value) {
            return switch (value) {
                case Atom atom -> Stream.of(atom);
                case LeafValue.LeafList items -> items.items().stream();
                case LeafValue.Present _ -> Stream.empty();
            };
        }

        boolean isSecret(SchemaNode node) {
            return node.hasTrait(SchemaNode.Trait.SECRET) || secretsByNode.containsKey(node);
        }

        DataPath maskPath(DataPath path) {
            DataPath cachedPath = path.isRoot() ? path : maskedPaths.get(path);
            if (cachedPath != null) {
                return cachedPath;
            }
            DataPath parent = maskPath(path.getParent());
            List<Atom> keys = IntStream.range(0, path.getKeys().size())
                    .mapToObj(i -> maskKey(
                            path.getNode().getKeyNode(path.getNode().keys().get(i)),
                            path.getKeys().get(i)))
                    .toList();
            DataPath maskedPath = parent.equals(path.getParent()) && keys.equals(path.getKeys())
                    ? path
                    : parent.resolveEntry(path.getNode(), keys);
            if (!path.getNode().isLeaf()) {
                maskedPaths.put(path, maskedPath);
            }
            return maskedPath;
        }

        private Atom maskKey(SchemaNode node, Atom value) {
            if (!isSecret(node) && !containsStoredSecret(value)) {
                return value;
            }
            boolean isPlainKey = !node.hasTrait(SchemaNode.Trait.SECRET) && plainKeys.contains(value.text());
            if (!isPlainKey) {
                observedPlaintexts.add(value.text());
            }
            for (Atom candidate : secretsByNode.getOrDefault(node, Set.of())) {
                if (resolver.tryBindPlaintext(candidate, value.text())) {
                    return candidate;
                }
            }
            return isPlainKey ? value : new Atom("(secret " + ++unknownSecretCount + ")", LeafValue.Form.STRING);
        }
    }
}
