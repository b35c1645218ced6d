package dev.configtranslator.simulator.gnmi;

import dev.configtranslator.model.format.StoredEnum;

/** A known deviation from default behavior in some IOS XR release or condition. */
public enum Quirk implements StoredEnum {
    /** A Get of a list entry returns a single-element array. */
    ENTRIES_AS_ARRAYS("entries-as-arrays"),
    BOOLEANS_AS_STRINGS("booleans-as-strings"),
    /** String keys in paths require literal quotes, and are returned with them. */
    QUOTED_KEYS("quoted-keys"),
    /** Only the origin cisco_native works for native models. */
    ORIGIN_CISCO_NATIVE("origin-cisco-native"),
    /** Only Module:node with no origin works for native models. */
    ORIGIN_NONE("origin-none"),
    /** Only the module as the origin works for native models. */
    ORIGIN_MODULE("origin-module"),
    /** An absent path returns success with no update, no value or an empty object, in rotation. */
    EMPTY_REPLIES("empty-replies"),
    /** After each commit, the first Get of configuration is empty and the second partial. */
    LAGGING_GETS("lagging-gets"),
    DEFAULTS_ECHOED("defaults-echoed"),
    /** Responses contain nodes of modules that are not loaded, and list entries with missing keys. */
    UNKNOWN_NODES("unknown-nodes"),
    /** Each response is padded beyond gRPC's default limit of 4 MB. */
    LARGE_REPLIES("large-replies"),
    /** Every second call fails because other clients have exhausted the request limit. */
    REQUEST_LIMIT("request-limit"),
    /** Every second Set fails with another session's lock or a transient error. */
    TRANSIENT_ERRORS("passing-faults"),
    /** Each call is delayed by 500 ms. */
    SLOW("slow");
    private final String storedName;

    Quirk(String storedName) {
        this.storedName = storedName;
    }

    @Override
    public String getStoredName() {
        return storedName;
    }

    public String getLabel() {
        return storedName;
    }
}
