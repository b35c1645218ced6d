package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.format.StoredEnum;

/** The cause of a status commit. A commit has the last constant that applies to one of its writes. */
public enum StatusOperation implements StoredEnum {
    /** Any other write. It deletes only the records of devices that were cleaned. */
    UPDATE("update"),
    /** An operator deleted a record without cleaning the device. */
    FORGET("forget"),
    /** An operator adopted configuration that was already in service. */
    ADOPT("adopt");

    private final String storedName;

    StatusOperation(String storedName) {
        this.storedName = storedName;
    }

    @Override
    public String getStoredName() {
        return storedName;
    }
}
