package dev.configtranslator.device.secret;

import com.google.common.collect.Iterables;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.LeafValue.Atom;
import dev.configtranslator.model.yang.SecretRef;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Maps the secret references of one device's configuration to their plaintext. The plaintext is visible only in this
 * package, so other code cannot log or store it. Not thread-safe.
 */
public final class SecretResolver {
    static final String SECRET_NAME = "config-secrets";

    private final CredentialProvider credentials;
    private final SecretVersionCache versionCache;
    private final Map<Atom, String> plaintextByReference = new HashMap<>();

    public SecretResolver(CredentialProvider credentials, SecretVersionCache versionCache) {
        this.credentials = credentials;
        this.versionCache = versionCache;
    }

    /** Reads the secret {@code name}, retains its plaintext, and returns its current version. */
    public String resolveVersion(String name) {
        String plaintext = Optional.of(name)
                .filter(NameValidator::isSafe)
                .flatMap(key -> credentials.readText(SECRET_NAME, key))
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new InputException("the secret " + MessageFormatter.quoteText(name)
                        + " is missing; put it in " + credentials.describeLocation(SECRET_NAME)));
        String version = versionCache.getVersion(name, plaintext);
        plaintextByReference.put(new SecretRef(name, version).toAtom(), plaintext);
        return version;
    }

    /**
     * Returns whether {@code text} is the plaintext of {@code reference}, and retains it if so: after a rotation, only
     * the device still has the old value.
     */
    boolean tryBindPlaintext(Atom reference, String text) {
        SecretRef secret = SecretRef.of(reference);
        if (!plaintextByReference.containsKey(reference)
                && versionCache.getVersion(secret.name(), text).equals(secret.version())) {
            plaintextByReference.put(reference, text);
        }
        return text.equals(plaintextByReference.get(reference));
    }

    Collection<String> getResolvedPlaintexts() {
        return plaintextByReference.values();
    }

    /** Returns the value of every secret that a template can reference. */
    Set<String> getStoredPlaintexts() {
        return credentials.getConfigSecrets();
    }

    /** Returns {@code edit} with the plaintext in place of each reference in its keys and values. */
    ConfigEdit resolveEdit(ConfigEdit edit) {
        var writes = LinkedHashMap.<DataPath, LeafValue>newLinkedHashMap(
                edit.writes().size());
        edit.writes().forEach((path, value) -> writes.put(resolvePath(path), resolveValue(value)));
        return new ConfigEdit(edit.deletes().stream().map(this::resolvePath).toList(), writes);
    }

    private DataPath resolvePath(DataPath path) {
        return !hasSecretKey(path)
                ? path
                : resolvePath(path.getParent())
                        .resolveEntry(
                                path.getNode(),
                                path.getKeys().stream().map(this::resolveAtom).toList());
    }

    private static boolean hasSecretKey(DataPath path) {
        return !path.isRoot() && (Iterables.any(path.getKeys(), Atom::isSecret) || hasSecretKey(path.getParent()));
    }

    private LeafValue resolveValue(LeafValue value) {
        return switch (value) {
            case Atom atom -> resolveAtom(atom);
            case LeafValue.LeafList(List<Atom> items) ->
                new LeafValue.LeafList(items.stream().map(this::resolveAtom).toList());
            case LeafValue.Present _ -> value;
        };
    }

    private Atom resolveAtom(Atom atom) {
        if (!atom.isSecret()) {
            return atom;
        }
        String plaintext = plaintextByReference.get(atom);
        if (plaintext == null) {
            throw new DeviceException(
                    DeviceException.Kind.REJECTED,
                    "the applied value of the secret " + SecretRef.of(atom).name() + " is no longer available");
        }
        return new Atom(plaintext, LeafValue.Form.STRING);
    }
}
