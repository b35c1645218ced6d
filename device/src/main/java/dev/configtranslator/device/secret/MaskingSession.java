package dev.configtranslator.device.secret;

import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.ConfigQuery;
import dev.configtranslator.device.api.ConfigReply;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.ProbeCheck;
import dev.configtranslator.device.api.ProbeResult;
import dev.configtranslator.model.manifest.StatePathRules;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Resolves secret references in what is sent to a device, and masks secrets in what it returns, errors included. */
public final class MaskingSession implements DeviceSession {
    private final DeviceSession delegate;
    private final SecretResolver resolver;
    private final StatePathRules statePathRules;
    private final SecretMasker masker;

    public MaskingSession(DeviceSession delegate, SecretResolver resolver, StatePathRules statePathRules) {
        this.statePathRules = statePathRules;
        this.delegate = delegate;
        this.resolver = resolver;
        masker = new SecretMasker(resolver);
    }

    @Override
    public DeviceInfo getDeviceInfo() {
        return callWithRedaction(delegate::getDeviceInfo);
    }

    @Override
    public Optional<String> getConfigRevision() {
        return callWithRedaction(delegate::getConfigRevision);
    }

    @Override
    public ConfigReply getConfig(ConfigQuery query) {
        ConfigReply reply = callWithRedaction(() -> delegate.getConfig(query));
        return new ConfigReply(
                masker.maskSecrets(reply.running(), query.writtenValues(), query.knownValues()),
                reply.hasEmptyResponse());
    }

    /** State is read without a schema and cannot be masked by node, so a path that may contain a secret is not read. */
    @Override
    public Map<UnresolvedPath, String> getState(Set<UnresolvedPath> paths) {
        for (UnresolvedPath path : paths) {
            if (!statePathRules.isStatePath(path) || statePathRules.isSecretPath(path)) {
                throw new DeviceException(
                        DeviceException.Kind.SETUP,
                        "a health check must not read configuration or a secret: " + path.toText());
            }
        }
        return masker.maskState(callWithRedaction(() -> delegate.getState(paths)));
    }

    @Override
    public CommitResult commitEdit(ConfigEdit edit) {
        ConfigEdit resolvedEdit;
        try {
            resolvedEdit = resolver.resolveEdit(edit);
        } catch (DeviceException e) {
            return CommitResult.of(e);
        }
        return switch (delegate.commitEdit(resolvedEdit)) {
            case CommitResult.Committed committed -> committed;
            case CommitResult.Rejected(String message) -> new CommitResult.Rejected(masker.redactSecrets(message));
            case CommitResult.NotAttempted(DeviceException cause) ->
                new CommitResult.NotAttempted(redactFailure(cause));
            case CommitResult.InDoubt(DeviceException cause) -> new CommitResult.InDoubt(redactFailure(cause));
        };
    }

    @Override
    public ProbeResult probeDevice() {
        ProbeResult result = delegate.probeDevice();
        return new ProbeResult(
                result.checks().stream()
                        .map(check ->
                                new ProbeCheck(check.name(), check.passed(), masker.redactSecrets(check.detail())))
                        .toList(),
                result.moduleRevisions());
    }

    private <T> T callWithRedaction(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (DeviceException e) {
            throw redactFailure(e);
        }
    }

    private DeviceException redactFailure(DeviceException failure) {
        return new DeviceException(failure.getKind(), masker.redactSecrets(failure.getMessage()));
    }

    @Override
    public void close() {
        delegate.close();
    }
}
