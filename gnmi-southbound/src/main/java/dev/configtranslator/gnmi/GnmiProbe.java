package dev.configtranslator.gnmi;

import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceException.Kind;
import dev.configtranslator.device.api.ProbeCheck;
import dev.configtranslator.device.api.ProbeResult;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Checks a device's reachability, TLS, login, encodings and path form. */
record GnmiProbe(DeviceEndpoint endpoint, PlatformProfile platform) {
    /** {@code returnsHostName} tests whether the device answers a Get of its hostname in a path form. */
    ProbeResult runChecks(Supplier<Gnmi.CapabilityResponse> capabilitiesRpc, Predicate<PathForm> returnsHostName) {
        Gnmi.CapabilityResponse capabilities;
        try {
            capabilities = capabilitiesRpc.get();
        } catch (DeviceException e) {
            return new ProbeResult(listChecksUntilFailure(e), Optional.empty());
        }
        var checks = new ArrayList<>(listPassedConnectionChecks());
        boolean supportsJsonIetf = capabilities.getSupportedEncodingsList().contains(Gnmi.Encoding.JSON_IETF);
        checks.add(new ProbeCheck(
                "encodings",
                supportsJsonIetf,
                capabilities.getSupportedEncodingsList() + (supportsJsonIetf ? "" : "; JSON_IETF is required")
                        + ", gNMI " + capabilities.getGNMIVersion()));
        checks.add(ProbeCheck.of("path form", () -> checkPathForm(returnsHostName)));
        return new ProbeResult(
                checks,
                Optional.of(capabilities.getSupportedModelsList().stream()
                        .collect(Collectors.toMap(
                                Gnmi.ModelData::getName, Gnmi.ModelData::getVersion, (first, _) -> first))));
    }

    private List<ProbeCheck> listPassedConnectionChecks() {
        ConnectionProfile profile = endpoint.profile();
        String tlsDetail = profile.insecure()
                ? "off, so credentials are sent in plaintext"
                : profile.skipVerify() ? "on, but the certificate is not verified" : "on, certificate verified";
        return List.of(
                new ProbeCheck("reachability", true, endpoint.getAddress()),
                new ProbeCheck("TLS", true, tlsDetail),
                new ProbeCheck("login", true, "accepted"));
    }

    private List<ProbeCheck> listChecksUntilFailure(DeviceException failure) {
        int failedIndex = switch (failure.getKind()) {
            case UNREACHABLE -> 0;
            case TLS, SETUP -> 1;
            default -> 2;
        };
        String hint = failedIndex > 0
                ? ""
                : ". Check the Node's address and port, and that the device has \""
                        + platform.getGnmiDialect().serverCommand() + "\" configured";
        var checks = new ArrayList<>(listPassedConnectionChecks().subList(0, failedIndex + 1));
        checks.set(failedIndex, new ProbeCheck(checks.getLast().name(), false, failure.getMessage() + hint));
        return checks;
    }

    private String checkPathForm(Predicate<PathForm> returnsHostName) {
        List<String> supportedForms = platform.getGnmiDialect().pathForms().stream()
                .filter(returnsHostName)
                .map(PathForm::getStoredName)
                .toList();
        if (supportedForms.isEmpty()) {
            throw new DeviceException(
                    Kind.SETUP,
                    "no path form returns the hostname; check that the device runs " + platform.getDisplayName()
                            + " and that the user may read operational data");
        }
        PathForm configuredForm = endpoint.profile().pathForm();
        String selectedForm =
                configuredForm == PathForm.AUTO ? supportedForms.getFirst() : configuredForm.getStoredName();
        if (!supportedForms.contains(selectedForm)) {
            throw new DeviceException(
                    Kind.SETUP,
                    selectedForm + " is not supported by the device; set the profile's annotation "
                            + ConnectionProfile.PATH_FORM_ANNOTATION + " to " + supportedForms.getFirst()
                            + ", or remove it");
        }
        return selectedForm + "; supported forms: " + String.join(", ", supportedForms);
    }
}
