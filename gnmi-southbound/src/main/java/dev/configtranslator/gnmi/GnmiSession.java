package dev.configtranslator.gnmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.ConfigQuery;
import dev.configtranslator.device.api.ConfigReply;
import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceException.Kind;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.ProbeResult;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import dev.configtranslator.model.path.UnresolvedPath;
import io.grpc.StatusRuntimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A gNMI session with one device. */
final class GnmiSession implements DeviceSession {
    /** Up to this number of state leaves are requested by key, so that a single change does not read a whole list. */
    private static final int MAX_KEYED_REQUESTS = 3;

    private final DeviceEndpoint endpoint;
    private final PlatformProfile platform;
    private final ConnectionSettings settings;
    private final GnmiErrorClassifier errorClassifier;
    private @Nullable GnmiRpcExecutor rpcExecutor;
    private @Nullable DeviceInfo deviceInfo;

    GnmiSession(DeviceEndpoint endpoint, PlatformProfile platform, ConnectionSettings settings) {
        this.endpoint = endpoint;
        this.platform = platform;
        this.settings = settings;
        errorClassifier = new GnmiErrorClassifier(
                endpoint, platform, settings.credentials().describeLocation(endpoint.secretName()));
    }

    private GnmiRpcExecutor getRpcExecutor() {
        rpcExecutor = rpcExecutor != null ? rpcExecutor : new GnmiRpcExecutor(endpoint, settings, errorClassifier);
        return rpcExecutor;
    }

    private GnmiRequestEncoder getRequestEncoder() {
        return GnmiRequestEncoder.of(getDeviceInfo().profile(), platform.getGnmiDialect());
    }

    @Override
    public DeviceInfo getDeviceInfo() {
        deviceInfo = deviceInfo != null ? deviceInfo : detectDeviceInfo();
        return deviceInfo;
    }

    /**
     * A device may respond to a path in the wrong form as it does to an absent path, so the form is detected with the
     * hostname path, which always exists.
     */
    private DeviceInfo detectDeviceInfo() {
        ConnectionProfile profile = endpoint.profile();
        List<PathForm> forms = profile.pathForm() == PathForm.AUTO
                ? platform.getGnmiDialect().pathForms()
                : List.of(profile.pathForm());
        return forms.stream()
                .map(form -> new DeviceInfo(readHostName(form), profile.withPathEncoding(form, profile.quoteKeys())))
                .filter(candidate -> candidate.hostName().isPresent())
                .findFirst()
                .orElseGet(() -> new DeviceInfo(Optional.empty(), profile));
    }

    private Optional<String> readHostName(PathForm form) {
        UnresolvedPath path = platform.getHostnamePath();
        String leafName = path.steps().getLast().name();
        var encoder = new GnmiRequestEncoder(platform.getGnmiDialect(), form, false);
        try {
            return readJsonValues(encoder.encodeStateGet(path, false), "the hostname").stream()
                    .map(Json::read)
                    .map(value -> value instanceof Mapping parent ? parent.getText(leafName) : value.asText(leafName))
                    .findFirst()
                    .filter(hostName -> !hostName.isEmpty());
        } catch (InputException e) {
            throw new DeviceException(Kind.INDETERMINATE, "cannot read the hostname: " + e.getMessage());
        }
    }

    @Override
    public Optional<String> getConfigRevision() {
        return platform.getConfigRevisionPath()
                .map(path -> readJsonValues(getRequestEncoder().encodeStateGet(path, false), "the commit history"))
                .filter(values -> !values.isEmpty())
                .map(values -> Hashing.sha256()
                        .hashString(String.join("", values), UTF_8)
                        .toString());
    }

    @Override
    public Map<UnresolvedPath, String> getState(Set<UnresolvedPath> paths) {
        var values = new HashMap<UnresolvedPath, String>();
        if (paths.size() <= MAX_KEYED_REQUESTS) {
            paths.forEach(path -> values.putAll(readStateLeaf(path, false)));
        }
        if (!values.keySet().containsAll(paths)) {
            values.putAll(readStateLeaf(paths.iterator().next(), true));
        }
        return values;
    }

    private Map<UnresolvedPath, String> readStateLeaf(UnresolvedPath leaf, boolean allEntries) {
        return StateResponseDecoder.decode(
                sendStateGet(getRequestEncoder().encodeStateGet(leaf, allEntries), "operational state"), leaf);
    }

    private List<String> readJsonValues(Gnmi.GetRequest request, String description) {
        return sendStateGet(request, description).stream()
                .flatMap(notification -> notification.getUpdateList().stream())
                .map(update -> update.getVal().getJsonIetfVal().toStringUtf8())
                .filter(json -> !GetResponseDecoder.isEmpty(json))
                .toList();
    }

    /** Returns an empty list if the device lacks the path or rejects the request. */
    private List<Gnmi.Notification> sendStateGet(Gnmi.GetRequest request, String description) {
        try {
            return getRpcExecutor()
                    .execute("a Get of " + description, stub -> stub.get(request))
                    .getNotificationList();
        } catch (DeviceException e) {
            if (e.getKind().isRejection()) {
                return List.of();
            }
            throw e;
        }
    }

    /** Sends one Get per path, because a Get of several paths fails entirely if one is absent. */
    @Override
    public ConfigReply getConfig(ConfigQuery query) {
        var binder = SchemaBinder.forDeviceResponses(query.schema());
        boolean hasEmptyResponse = false;
        for (DataPath path : query.paths()) {
            hasEmptyResponse |= !readInto(binder, path);
        }
        return new ConfigReply(RunningConfig.of(binder), hasEmptyResponse);
    }

    /** Returns false for an empty response. */
    private boolean readInto(SchemaBinder binder, DataPath path) {
        Gnmi.GetRequest request = getRequestEncoder().encodeConfigGet(path);
        try {
            return GetResponseDecoder.decodeInto(
                    getRpcExecutor().execute("a Get of " + path, stub -> stub.get(request)), path, binder);
        } catch (DeviceException e) {
            if (e.getKind() == Kind.ABSENT) {
                return true;
            }
            throw e;
        }
    }

    @Override
    public CommitResult commitEdit(ConfigEdit edit) {
        try {
            GnmiRequestEncoder encoder = getRequestEncoder();
            if (!trySendSet(encoder, edit)) {
                var quotingEncoder = new GnmiRequestEncoder(encoder.dialect(), encoder.form(), true);
                trySendSet(quotingEncoder, edit);
                deviceInfo = new DeviceInfo(
                        getDeviceInfo().hostName(), endpoint.profile().withPathEncoding(encoder.form(), true));
            }
            return new CommitResult.Committed();
        } catch (DeviceException e) {
            return CommitResult.of(e);
        }
    }

    /** Returns false if {@code encoder} does not quote keys and the device rejects the Set for that reason. */
    private boolean trySendSet(GnmiRequestEncoder encoder, ConfigEdit edit) {
        Gnmi.SetRequest request = encoder.encodeSet(edit);
        Optional<Gnmi.SetResponse> response = getRpcExecutor().execute("the Set", stub -> {
            try {
                return Optional.of(stub.set(request));
            } catch (StatusRuntimeException e) {
                if (encoder.quoteKeys() || !errorClassifier.requiresQuotedKeys(e.getStatus())) {
                    throw e;
                }
                return Optional.empty();
            }
        });
        int operationCount = request.getDeleteCount() + request.getReplaceCount() + request.getUpdateCount();
        if (response.isPresent() && response.get().getResponseCount() < operationCount) {
            throw new DeviceException(
                    Kind.INDETERMINATE,
                    "the device confirmed " + response.get().getResponseCount() + " of the Set's " + operationCount
                            + " operations");
        }
        return response.isPresent();
    }

    @Override
    public ProbeResult probeDevice() {
        return new GnmiProbe(endpoint, platform)
                .runChecks(
                        () -> getRpcExecutor()
                                .execute(
                                        "Capabilities",
                                        stub -> stub.capabilities(Gnmi.CapabilityRequest.getDefaultInstance())),
                        form -> readHostName(form).isPresent());
    }

    @Override
    public void close() {
        if (rpcExecutor != null) {
            rpcExecutor.close();
        }
    }
}
