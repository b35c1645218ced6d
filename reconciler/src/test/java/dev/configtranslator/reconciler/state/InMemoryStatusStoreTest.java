package dev.configtranslator.reconciler.state;

import java.time.InstantSource;

class InMemoryStatusStoreTest extends StatusStoreContractTest {
    private final StatusStore store = new InMemoryStatusStore(InstantSource.fixed(NOW));

    @Override
    protected StatusStore getStore() {
        return store;
    }

    @Override
    protected String getManifestHash() {
        return "0123";
    }
}
