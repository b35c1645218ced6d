package dev.configtranslator.model.manifest;

import dev.configtranslator.model.path.UnresolvedPath;

/** Which paths a health check may read on a platform. Its result is stored in Git, so it must not contain a secret. */
public interface StatePathRules {
    /** Returns false if {@code path}, whose first element names its module, leads to configuration. */
    boolean isStatePath(UnresolvedPath path);

    /** Returns whether the leaf at {@code path}, whose first element names its module, contains a secret. */
    boolean isSecretPath(UnresolvedPath path);
}
