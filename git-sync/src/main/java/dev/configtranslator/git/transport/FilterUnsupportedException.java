package dev.configtranslator.git.transport;

import java.io.IOException;

/** A fetch specified an object filter, and the server does not support filters. */
public final class FilterUnsupportedException extends IOException {
    private static final long serialVersionUID = 1;

    FilterUnsupportedException(String remoteName) {
        super(remoteName + " does not support partial clones");
    }
}
