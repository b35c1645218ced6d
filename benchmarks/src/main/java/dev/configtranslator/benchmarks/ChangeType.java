package dev.configtranslator.benchmarks;

import dev.configtranslator.model.format.StoredEnum;

/** The type of change that a commit makes to its services, named as in the translation summary. */
enum ChangeType implements StoredEnum {
    ADDED("added"),
    CHANGED("changed"),
    REMOVED("removed");
    private final String storedName;

    ChangeType(String storedName) {
        this.storedName = storedName;
    }

    @Override
    public String getStoredName() {
        return storedName;
    }

    String formatSummary(int count) {
        return count + " " + storedName;
    }
}
