package dev.configtranslator.device.session;

import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.ConfigQuery;
import dev.configtranslator.device.api.ConfigReply;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.ProbeResult;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.platform.ReadPolicy;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.SchemaNode;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Repeats a read that may be partial, as the platform's {@link ReadPolicy} allows. A read with an empty response or
 * without a written path is repeated unless it equals the baseline. A read that follows another must equal it.
 *
 * <p>If the last two reads still differ, the result is the union of all reads. A node that any of them contained then
 * counts as present, so it is not overwritten or deleted as unseen, and changes to other nodes can proceed.
 */
record StableReadSession(DeviceSession delegate, ReadPolicy policy, Duration retryDelay) implements DeviceSession {
    @Override
    public ConfigReply getConfig(ConfigQuery query) {
        if (policy.maxRetries() == 0) {
            return delegate.getConfig(query);
        }
        var reads = new ArrayList<RunningConfig>();
        query.baseline().ifPresent(reads::add);
        RetryPolicy<ConfigReply> retryPolicy = RetryPolicy.<ConfigReply>builder()
                .handleIf((reply, failure) -> failure == null && (!isStable(reads) || mayBePartial(query, reply)))
                .withBackoff(retryDelay, retryDelay.multipliedBy(1L << policy.maxRetries()))
                .withMaxRetries(policy.maxRetries())
                .build();
        ConfigReply lastReply = Failsafe.with(retryPolicy).get(() -> {
            ConfigReply reply = delegate.getConfig(query);
            reads.add(reply.running());
            return reply;
        });
        return isStable(reads) ? lastReply : new ConfigReply(mergeReads(reads), lastReply.hasEmptyResponse());
    }

    private static boolean isStable(List<RunningConfig> reads) {
        return reads.size() == 1 || reads.getLast().equals(reads.get(reads.size() - 2));
    }

    private static boolean mayBePartial(ConfigQuery query, ConfigReply reply) {
        if (query.baseline().filter(reply.running()::equals).isPresent()) {
            return false;
        }
        Set<SchemaNode> topLevelNodes =
                query.paths().stream().map(DataPath::getTopLevelNode).collect(Collectors.toSet());
        return reply.hasEmptyResponse()
                || query.writtenValues().stream()
                        .flatMap(valuesByPath -> valuesByPath.keySet().stream())
                        .anyMatch(path -> !reply.running().valuesByPath().containsKey(path)
                                && topLevelNodes.contains(path.getTopLevelNode()));
    }

    /** Each path has its most recent value. The largest read determines the order of list entries. */
    private static RunningConfig mergeReads(List<RunningConfig> reads) {
        var valuesByPath = new LinkedHashMap<>(Collections.max(
                        reads.reversed(),
                        Comparator.comparingInt(read -> read.valuesByPath().size()))
                .valuesByPath());
        var opaquePaths = new HashSet<DataPath>();
        for (RunningConfig read : reads) {
            valuesByPath.putAll(read.valuesByPath());
            opaquePaths.addAll(read.opaquePaths());
        }
        return new RunningConfig(valuesByPath, opaquePaths);
    }

    @Override
    public DeviceInfo getDeviceInfo() {
        return delegate.getDeviceInfo();
    }

    @Override
    public Optional<String> getConfigRevision() {
        return delegate.getConfigRevision();
    }

    @Override
    public Map<UnresolvedPath, String> getState(Set<UnresolvedPath> paths) {
        return delegate.getState(paths);
    }

    @Override
    public CommitResult commitEdit(ConfigEdit edit) {
        return delegate.commitEdit(edit);
    }

    @Override
    public ProbeResult probeDevice() {
        return delegate.probeDevice();
    }

    @Override
    public void close() {
        delegate.close();
    }
}
