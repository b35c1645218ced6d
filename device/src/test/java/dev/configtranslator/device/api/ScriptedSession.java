package dev.configtranslator.device.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.model.yang.YangParser;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A session that returns what a test has queued, and records what it receives. It uses the lab schema. */
public final class ScriptedSession implements DeviceSession {
    public static final Schema SCHEMA = YangParser.parse(
            YangFiles.fromDirectory(Path.of(System.getProperty("project.root"), "test-fixtures/yang")),
            new IosXrProfile());

    public final Queue<ConfigReply> replies = new ArrayDeque<>();
    public final List<ConfigEdit> receivedEdits = new ArrayList<>();

    public Optional<DeviceException> failure = Optional.empty();
    public Map<UnresolvedPath, String> state = Map.of();
    public int readCount;

    public static Map<DataPath, LeafValue> bindValues(SchemaBinder binder, String yaml) {
        binder.addItem(UnresolvedPath.parse("/"), YamlReader.read(yaml).getFirst());
        assertThat(binder.getErrors()).isEmpty();
        return binder.getValuesByPath();
    }

    /** Binds {@code yaml} as a device response, in which secrets are plaintext. */
    public static RunningConfig bindRunningConfig(String yaml) {
        return new RunningConfig(bindValues(SchemaBinder.forDeviceResponses(SCHEMA), yaml), Set.of());
    }

    public static ConfigQuery createQuery(
            String topLevelNode, Map<DataPath, LeafValue> writtenValues, Optional<RunningConfig> baseline) {
        DataPath path = DataPath.createRoot(SCHEMA).resolveChild(SCHEMA.root().findMember(topLevelNode));
        return new ConfigQuery(SCHEMA, List.of(path), List.of(writtenValues), List.of(), baseline);
    }

    public void enqueueReplies(String... yamlTexts) {
        Stream.of(yamlTexts).forEach(yaml -> replies.add(new ConfigReply(bindRunningConfig(yaml), false)));
    }

    private <T> T returnUnlessFailing(Supplier<T> result) {
        if (failure.isPresent()) {
            throw failure.get();
        }
        return result.get();
    }

    @Override
    public DeviceInfo getDeviceInfo() {
        return returnUnlessFailing(() -> new DeviceInfo(Optional.empty(), ConnectionProfile.DEFAULT));
    }

    @Override
    public Optional<String> getConfigRevision() {
        return returnUnlessFailing(Optional::empty);
    }

    @Override
    public ConfigReply getConfig(ConfigQuery query) {
        readCount++;
        return returnUnlessFailing(replies::remove);
    }

    @Override
    public Map<UnresolvedPath, String> getState(Set<UnresolvedPath> paths) {
        readCount++;
        return returnUnlessFailing(() -> state);
    }

    @Override
    public CommitResult commitEdit(ConfigEdit edit) {
        receivedEdits.add(edit);
        return failure.map(CommitResult::of).orElseGet(CommitResult.Committed::new);
    }

    @Override
    public ProbeResult probeDevice() {
        return new ProbeResult(
                failure.stream()
                        .map(cause -> new ProbeCheck("login", false, cause.getMessage()))
                        .toList(),
                Optional.empty());
    }

    @Override
    public void close() {}
}
