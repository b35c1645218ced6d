package dev.configtranslator.core.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import java.util.function.Supplier;

/** Caches table pages by content hash, so its owner reuses them across commits. Thread-safe. */
public final class PageCache {
    // Created lazily, because a table without stored or spilled segments loads no page.
    private final Supplier<Cache<String, Page>> pagesByHash = Suppliers.memoize(() -> Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 24))
            .<String, Page>weigher((_, page) -> page.getCharacterCount())
            .build());

    /** Calls {@code loader} without holding a lock, because it may fetch from a Git remote. */
    Page getPage(String hash, Supplier<Page> loader) {
        Page page = pagesByHash.get().getIfPresent(hash);
        if (page == null) {
            page = loader.get();
            pagesByHash.get().put(hash, page);
        }
        return page;
    }
}
