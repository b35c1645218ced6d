package dev.configtranslator.device.platform;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.model.manifest.StatePathRules;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SchemaRules;
import java.util.Optional;
import java.util.OptionalInt;

/** The rules of one network operating system. A profile is stateless and performs no I/O. */
public interface PlatformProfile extends SchemaRules, StatePathRules {
    PlatformId getId();

    @Override
    default String getCacheKey() {
        return getId().name();
    }

    /** Returns the name for messages. */
    String getDisplayName();

    /**
     * Returns the one spelling of the port {@code name} that the platform's configuration uses. Throws {@link
     * InputException} if {@code name} is not the name of a port.
     */
    String canonicalizeInterfaceName(String name);

    /** Returns the speed of the port {@code name}, if its name determines it. */
    OptionalInt getInterfaceSpeedMbps(String name);

    /** Returns the state leaf that contains the hostname. It must exist on every device. */
    UnresolvedPath getHostnamePath();

    /** Returns a state node whose content changes with every commit. */
    Optional<UnresolvedPath> getConfigRevisionPath();

    ReadPolicy getReadPolicy();

    /** Classifies the {@code errorText} with which a device failed a request. */
    ErrorCategory classifyError(String errorText);

    /**
     * Infers a reference that the schema does not declare. {@code node} is a leaf with {@code value}, or a list with
     * that key value. The leaf refers to the list entry if their results are equal.
     */
    Optional<ReferenceKey> inferReferenceKey(SchemaNode node, String value);

    GnmiDialect getGnmiDialect();
}
