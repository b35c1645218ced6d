package dev.configtranslator.gnmi;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceException.Kind;
import dev.configtranslator.device.platform.ErrorCategory;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConnectionProfile;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.Set;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Interprets the failed RPCs of one device.
 *
 * @param secretLocation the location of the device's credentials, for messages
 */
record GnmiErrorClassifier(DeviceEndpoint endpoint, PlatformProfile platform, String secretLocation) {
    private static final Set<Status.Code> REJECTION_CODES =
            Set.of(Status.Code.ABORTED, Status.Code.INVALID_ARGUMENT, Status.Code.NOT_FOUND);

    boolean hasCategory(Throwable failure, ErrorCategory category) {
        return failure instanceof StatusRuntimeException statusException
                && classifyStatus(statusException.getStatus()) == category;
    }

    /** Returns whether {@code status} rejects a Set because its keys are not quoted. */
    boolean requiresQuotedKeys(Status status) {
        return platform.getGnmiDialect()
                        .unquotedKeyErrorText()
                        .filter(Strings.nullToEmpty(status.getDescription())::contains)
                        .isPresent()
                && toDeviceException("the Set", status, Duration.ZERO).getKind().isRejection();
    }

    private ErrorCategory classifyStatus(Status status) {
        return platform.classifyError(Strings.nullToEmpty(status.getDescription()));
    }

    DeviceException toDeviceException(String operation, Status status, Duration rpcTimeout) {
        String description = Strings.nullToEmpty(status.getDescription());
        ErrorCategory category = classifyStatus(status);
        Throwable cause = status.getCause();
        if (cause != null && Throwables.getCausalChain(cause).stream().anyMatch(SSLException.class::isInstance)) {
            return new DeviceException(
                    Kind.TLS, "TLS with " + endpoint.getAddress() + " failed: " + describeTlsFailure(cause));
        }
        if (category == ErrorCategory.BUSY) {
            return new DeviceException(Kind.BUSY, "the device is too busy for " + operation + ": " + description);
        }
        return switch (status.getCode()) {
            case UNAVAILABLE, CANCELLED ->
                new DeviceException(
                        Kind.UNREACHABLE,
                        "cannot reach " + endpoint.getAddress() + ": " + describeConnectionFailure(description, cause));
            case DEADLINE_EXCEEDED ->
                new DeviceException(
                        Kind.UNREACHABLE,
                        endpoint.getAddress() + " did not respond to " + operation + " within " + rpcTimeout.toSeconds()
                                + " s");
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                new DeviceException(
                        Kind.AUTHENTICATION,
                        "authentication failed (" + description + "); check GNMI_USERNAME and GNMI_PASSWORD, or "
                                + secretLocation);
            default -> {
                // gRPC also reports INTERNAL for a broken connection, so that code proves a rejection only with an
                // error text that the platform recognizes.
                boolean isRejection = category != ErrorCategory.UNKNOWN || REJECTION_CODES.contains(status.getCode());
                yield new DeviceException(
                        status.getCode() == Status.Code.NOT_FOUND
                                ? Kind.ABSENT
                                : isRejection ? Kind.REJECTED : Kind.INDETERMINATE,
                        "the device " + (isRejection ? "rejected " : "failed ") + operation + ": " + status.getCode()
                                + ": " + description);
            }
        };
    }

    private String describeConnectionFailure(String description, @Nullable Throwable cause) {
        String reason = cause == null
                ? description
                : MessageFormatter.describeRootCause(cause).replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
        boolean closedByPeer = reason.contains("Network closed") || reason.contains("reset by peer");
        return reason
                + (!closedByPeer
                        ? ""
                        : endpoint.profile().insecure()
                                ? "; if the device uses TLS, remove insecure: true"
                                : "; the device may require a client certificate");
    }

    private String describeTlsFailure(Throwable cause) {
        String reason = MessageFormatter.describeRootCause(cause);

        if (reason.contains("not an SSL/TLS record") || reason.contains("WRONG_VERSION_NUMBER")) {
            return "the device does not use TLS; enable TLS on it, or set insecure: true in its connection profile";
        }
        if (Ascii.toLowerCase(reason).contains("alert")) {
            return reason + "; if the device has tls-mutual, put a client certificate in " + secretLocation
                    + " as cert and key";
        }
        return reason + "; put the device's certificate or its CA in " + secretLocation
                + " as ca, and the name in that certificate "
                + platform.getGnmiDialect()
                        .defaultServerName()
                        .map(name -> "(" + platform.getDisplayName() + "'s default is " + name + ") ")
                        .orElse("")
                + "in the profile's annotation " + ConnectionProfile.SERVER_NAME_ANNOTATION;
    }
}
