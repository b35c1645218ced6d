package dev.configtranslator.git.repository;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A failure of the local cache. The cache contains only data from the remote, so it can be rebuilt. */
public final class CacheException extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    CacheException(IOException cause) {
        super(cause);
    }
}
