package dev.configtranslator.device.platform.iosxr;

import dev.configtranslator.device.platform.ErrorCategory;
import dev.configtranslator.device.platform.GnmiDialect;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.ReadPolicy;
import dev.configtranslator.device.platform.ReferenceKey;
import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafDefinition;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Cisco IOS XR. */
public final class IosXrProfile implements PlatformProfile {
    private static final PlatformId ID = new PlatformId("iosxr");
    private static final UnresolvedPath HOSTNAME_PATH =
            UnresolvedPath.parse("/Cisco-IOS-XR-shellutil-oper:system-time/uptime/host-name");
    private static final UnresolvedPath COMMIT_HISTORY_PATH =
            UnresolvedPath.parse("/Cisco-IOS-XR-config-cfgmgr-exec-oper:config-manager/global/config-commit");

    /** A read soon after any commit can be empty or partial. */
    private static final ReadPolicy READ_POLICY = new ReadPolicy(3);

    private static final GnmiDialect GNMI_DIALECT = new GnmiDialect(
            List.of(PathForm.MODULE, PathForm.NATIVE_ORIGIN, PathForm.PREFIXED),
            "cisco_native",
            /* qualifiesIdentityKeys= */ false,
            Optional.of("lexical error"),
            "grpc",
            Optional.of("ems.cisco.com"));

    @Override
    public PlatformId getId() {
        return ID;
    }

    @Override
    public String getDisplayName() {
        return "IOS XR";
    }

    @Override
    public String canonicalizeInterfaceName(String name) {
        return IosXrInterfaceName.parse(name).toString();
    }

    @Override
    public OptionalInt getInterfaceSpeedMbps(String name) {
        return IosXrInterfaceName.parse(name).getSpeedMbps();
    }

    @Override
    public UnresolvedPath getHostnamePath() {
        return HOSTNAME_PATH;
    }

    @Override
    public Optional<UnresolvedPath> getConfigRevisionPath() {
        return Optional.of(COMMIT_HISTORY_PATH);
    }

    @Override
    public ReadPolicy getReadPolicy() {
        return READ_POLICY;
    }

    @Override
    public ErrorCategory classifyError(String errorText) {
        if (errorText.contains("exceeded requests limit") || errorText.contains("lock-denied")) {
            return ErrorCategory.BUSY;
        }
        if (errorText.contains("detected the 'fatal' condition 'Operation failed'")) {
            return ErrorCategory.TRANSIENT;
        }
        return errorText.startsWith("gNMI") ? ErrorCategory.REJECTED : ErrorCategory.UNKNOWN;
    }

    /**
     * IOS XR modules seldom declare leafrefs, so the last word of the node name decides: a leaf "class" refers to an
     * entry of "pseudowire-class".
     */
    @Override
    public Optional<ReferenceKey> inferReferenceKey(SchemaNode node, String value) {
        return Optional.of(new ReferenceKey(node.name().substring(node.name().lastIndexOf('-') + 1), value));
    }

    @Override
    public Set<SchemaNode.Trait> inferTraits(LeafDefinition leaf) {
        return IosXrYangConventions.inferTraits(leaf);
    }

    /** Native configuration is in the modules named "-cfg", and OpenConfig's in the containers named "config". */
    @Override
    public boolean isStatePath(UnresolvedPath path) {
        return !path.steps().getFirst().name().contains("-cfg:")
                && path.steps().stream().noneMatch(step -> step.name().equals("config"));
    }

    @Override
    public boolean isSecretPath(UnresolvedPath path) {
        return IosXrYangConventions.isSecretLeafName(
                path.steps().getLast().name(), path.steps().getFirst().name());
    }

    @Override
    public GnmiDialect getGnmiDialect() {
        return GNMI_DIALECT;
    }
}
