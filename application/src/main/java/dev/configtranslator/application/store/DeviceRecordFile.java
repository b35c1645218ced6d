package dev.configtranslator.application.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.model.manifest.Protocol;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.PreexistingValue;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceIdentity;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.DriftRepairHistory;
import dev.configtranslator.reconciler.state.HealthRecord;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PendingTransactionRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The content of {@code router.json}. Format 1 stores an absent text as the empty string. */
record DeviceRecordFile(
        int format,
        int revision,
        String name,
        String zone,
        Endpoint endpoint,
        String models,
        SyncStatus standing,
        String cause,
        String commit,
        String fingerprint,
        @JsonSetter(nulls = Nulls.SET) @Nullable String look,
        SortedMap<ConfigKey, StoredConfigStatus> troubles,
        SortedMap<TransactionId, Transaction> intents,
        SortedMap<String, StoredPreexistingValue> found,
        SortedSet<String> leftovers,
        SortedSet<ResourceId> released,
        SortedMap<ConfigKey, String> secrets,
        SortedMap<String, Repair> repaired,
        SortedMap<String, SuspendedPath> contested)
        implements StateFileMapper.StateFile {

    /** {@code protocol} and {@code platform} are omitted if they are the defaults. */
    record Endpoint(
            String host,
            String hostName,
            int port,
            boolean insecure,
            boolean skipVerify,
            String serverName,
            ConnectionProfile.PathForm pathForm,
            boolean quoteKeys,
            String credentials,
            @JsonSetter(nulls = Nulls.SET) @Nullable Protocol protocol,
            @JsonSetter(nulls = Nulls.SET) @Nullable String platform) {
        private static final int MAX_PORT = 65_535;

        static Endpoint of(DeviceEndpoint endpoint) {
            ConnectionProfile profile = endpoint.profile();
            return new Endpoint(
                    endpoint.host(),
                    endpoint.hostName(),
                    profile.port(),
                    profile.insecure(),
                    profile.skipVerify(),
                    profile.serverName(),
                    profile.pathForm(),
                    profile.quoteKeys(),
                    endpoint.secretName(),
                    profile.protocol() == Protocol.DEFAULT ? null : profile.protocol(),
                    endpoint.platform().equals(PlatformId.DEFAULT)
                            ? null
                            : endpoint.platform().name());
        }

        DeviceEndpoint toEndpoint() {
            if (port < 1 || port > MAX_PORT) {
                throw new InputException("port must be an integer from 1 to " + MAX_PORT + ", but is \"" + port + '"');
            }
            return new DeviceEndpoint(
                    host,
                    hostName,
                    new ConnectionProfile(
                            Objects.requireNonNullElse(protocol, Protocol.DEFAULT),
                            port,
                            insecure,
                            skipVerify,
                            serverName,
                            pathForm,
                            quoteKeys),
                    credentials,
                    platform == null ? PlatformId.DEFAULT : new PlatformId(platform));
        }
    }

    /** Release 0.1.0 stored no {@code reason}. */
    record StoredConfigStatus(
            SyncStatus standing,
            ResourceId service,
            String hash,
            String cause,
            @JsonSetter(nulls = Nulls.SET) @Nullable String reason,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> relatedKeys) {
        static StoredConfigStatus of(ConfigStatus status) {
            Reason reason = status.reason();
            return new StoredConfigStatus(
                    status.syncStatus(),
                    status.service(),
                    status.version().map(ConfigVersion::toString).orElse(""),
                    status.message(),
                    reason == null ? null : reason.code(),
                    reason == null ? List.of() : reason.relatedKeys());
        }

        ConfigStatus toStatus() {
            return new ConfigStatus(
                    standing,
                    service,
                    Optional.ofNullable(Strings.emptyToNull(hash)).map(ConfigVersion::parse),
                    cause,
                    reason == null ? null : new Reason(reason, relatedKeys));
        }
    }

    record Transaction(Instant at, boolean seen, SortedMap<ConfigKey, String> secrets) {}

    record StoredPreexistingValue(String value, boolean replaced) {}

    record Repair(Instant at) {}

    record SuspendedPath(SortedSet<ResourceId> services) {}

    static DeviceRecordFile of(DeviceRecord record) {
        DeviceIdentity identity = record.identity();
        OwnershipRecord ownership = record.ownership();
        DeviceStatus status = record.status();
        return new DeviceRecordFile(
                StateFormat.VERSION,
                record.revision(),
                identity.name(),
                identity.zone(),
                Endpoint.of(identity.endpoint()),
                Strings.nullToEmpty(identity.schemaSpecs()),
                status.syncStatus(),
                Strings.nullToEmpty(status.message()),
                Strings.nullToEmpty(status.commit()),
                Strings.nullToEmpty(status.fingerprint()),
                record.health().checkRequestId(),
                StateFileMapper.convertValues(status.configStatuses(), StoredConfigStatus::of),
                StateFileMapper.convertValues(
                        ownership.pendingTransactions(),
                        transaction -> new Transaction(
                                transaction.timestamp(),
                                transaction.observed(),
                                formatSecretVersions(transaction.configVersions()))),
                StateFileMapper.convertValues(
                        ownership.preexistingValues(),
                        value -> new StoredPreexistingValue(value.value(), value.replaced())),
                new TreeSet<>(ownership.retainedPaths()),
                new TreeSet<>(ownership.releasedServices()),
                formatSecretVersions(ownership.appliedVersions().load()),
                StateFileMapper.convertValues(record.repairHistory().repairTimes(), Repair::new),
                StateFileMapper.convertValues(
                        record.repairHistory().suspendedPaths(),
                        services -> new SuspendedPath(new TreeSet<>(services))));
    }

    private static SortedMap<ConfigKey, String> formatSecretVersions(Map<ConfigKey, ConfigVersion> versions) {
        return StateFileMapper.convertValues(
                Maps.filterValues(versions, ConfigVersion::hasSecrets), ConfigVersion::formatSecretVersions);
    }

    /** The parameters are the parts of the record that other files store. */
    DeviceRecord toRecord(
            LazyValue<Map<ConfigKey, ConfigVersion>> appliedVersions,
            Map<TransactionId, PendingTransactionRecord> pendingTransactions,
            HealthRecord health) {
        return new DeviceRecord(
                revision,
                new DeviceIdentity(name, zone, endpoint.toEndpoint(), Strings.emptyToNull(models)),
                new OwnershipRecord(
                        appliedVersions,
                        pendingTransactions,
                        StateFileMapper.convertValues(
                                found, value -> new PreexistingValue(value.value(), value.replaced())),
                        leftovers,
                        released),
                new DeviceStatus(
                        standing,
                        Strings.emptyToNull(cause),
                        Strings.emptyToNull(commit),
                        Strings.emptyToNull(fingerprint),
                        StateFileMapper.convertValues(troubles, StoredConfigStatus::toStatus)),
                new DriftRepairHistory(
                        StateFileMapper.convertValues(repaired, Repair::at),
                        StateFileMapper.convertValues(contested, SuspendedPath::services)),
                health);
    }
}
