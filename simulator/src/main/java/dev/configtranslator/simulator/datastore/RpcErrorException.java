package dev.configtranslator.simulator.datastore;

/** The device's rejection of a request, with a NETCONF error tag. */
public final class RpcErrorException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public static final String UNKNOWN_ELEMENT = "unknown-element";
    public static final String INVALID_VALUE = "invalid-value";
    public static final String MISSING_ELEMENT = "missing-element";

    public RpcErrorException(String tag, String detail) {
        super(tag + ": " + detail, null, false, false);
    }
}
