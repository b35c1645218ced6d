package dev.configtranslator.model.manifest;

import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.format.StoredEnum;

/**
 * Connection settings for a device, from a TargetConnectionProfile. Unlike in SDCIO, certificates are verified by
 * default.
 *
 * @param insecure whether TLS is disabled
 * @param serverName the name expected in the certificate instead of the address, or empty
 * @param quoteKeys whether string keys are sent in literal quotes from the first request, as some older releases
 *     require
 */
public record ConnectionProfile(
        Protocol protocol,
        int port,
        boolean insecure,
        boolean skipVerify,
        String serverName,
        PathForm pathForm,
        boolean quoteKeys) {
    public static final String KIND = "TargetConnectionProfile";
    public static final String SERVER_NAME_ANNOTATION = Manifest.DOMAIN + "/tlsServerName";
    public static final String PATH_FORM_ANNOTATION = Manifest.DOMAIN + "/pathForm";
    public static final String QUOTE_KEYS_ANNOTATION = Manifest.DOMAIN + "/quoteKeys";
    public static final ConnectionProfile DEFAULT =
            new ConnectionProfile(Protocol.DEFAULT, 57400, false, false, "", PathForm.AUTO, false);

    /** How a path specifies its YANG module. */
    public enum PathForm implements StoredEnum {
        /** The first of the other forms for which the device returns its hostname. */
        AUTO("auto"),
        /** As the origin, with an unqualified first element. */
        MODULE("module"),
        /** In the first element, with the platform's origin for native modules. */
        NATIVE_ORIGIN("cisco_native"),
        /** In the first element, with no origin. */
        PREFIXED("prefixed");

        private final String storedName;

        PathForm(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    public ConnectionProfile withPathEncoding(PathForm newPathForm, boolean newQuoteKeys) {
        return new ConnectionProfile(protocol, port, insecure, skipVerify, serverName, newPathForm, newQuoteKeys);
    }

    public static ConnectionProfile of(Manifest profile) {
        Mapping spec = profile.getSpec();
        Mapping annotations = profile.getAnnotations();
        return new ConnectionProfile(
                Protocol.of(spec),
                spec.get("port") == null ? DEFAULT.port : spec.getInt("port", 1, 65535),
                spec.getBoolean("insecure", false),
                spec.getBoolean("skipVerify", false),
                annotations.get(SERVER_NAME_ANNOTATION) == null
                        ? ""
                        : NameValidator.getValidName(annotations, SERVER_NAME_ANNOTATION),
                annotations.get(PATH_FORM_ANNOTATION) == null
                        ? PathForm.AUTO
                        : annotations.getEnum(PATH_FORM_ANNOTATION, PathForm.class),
                annotations.getBoolean(QUOTE_KEYS_ANNOTATION, false));
    }
}
