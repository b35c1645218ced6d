package dev.configtranslator.device.session;

import static dev.configtranslator.device.api.ScriptedSession.bindRunningConfig;
import static dev.configtranslator.device.api.ScriptedSession.createQuery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.device.api.ConfigReply;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.api.ScriptedSession;
import dev.configtranslator.device.platform.ReadPolicy;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StableReadSessionTest {
    private static final String PARTIAL = "lab:ports: {port: [{name: a}]}";
    private static final String COMPLETE = "lab:ports: {port: [{name: a}, {name: b, note: x}]}";

    private final ScriptedSession delegate = new ScriptedSession();

    private RunningConfig readConfig(int maxRetries, String writtenYaml, Optional<String> baselineYaml) {
        return new StableReadSession(delegate, new ReadPolicy(maxRetries), Duration.ofMillis(1))
                .getConfig(createQuery(
                        "lab:ports",
                        bindRunningConfig(writtenYaml).valuesByPath(),
                        baselineYaml.map(ScriptedSession::bindRunningConfig)))
                .running();
    }

    @Test
    void readsOnceWhenAllWrittenPathsBelowQueriedNodesArePresent() {
        delegate.enqueueReplies(COMPLETE);

        assertThat(readConfig(3, PARTIAL + "\nlab:filter: {rule: [{name: r}]}", Optional.empty()))
                .isEqualTo(bindRunningConfig(COMPLETE));
        assertThat(delegate.readCount).isOne();
    }

    @Test
    void repeatsReadWithoutWrittenPathUntilTwoReadsAreEqual() {
        delegate.enqueueReplies(PARTIAL, COMPLETE, COMPLETE);

        assertThat(readConfig(3, COMPLETE, Optional.empty())).isEqualTo(bindRunningConfig(COMPLETE));
        assertThat(delegate.readCount).isEqualTo(3);
    }

    @Test
    void repeatsReadWithEmptyResponse() {
        delegate.replies.add(new ConfigReply(bindRunningConfig("{}"), true));
        delegate.enqueueReplies(COMPLETE, COMPLETE);

        assertThat(readConfig(3, "{}", Optional.empty())).isEqualTo(bindRunningConfig(COMPLETE));
    }

    @Test
    void acceptsAbsenceOfWrittenPathAfterAllRetries() {
        delegate.enqueueReplies(PARTIAL, PARTIAL, PARTIAL, PARTIAL);

        assertThat(readConfig(3, COMPLETE, Optional.empty())).isEqualTo(bindRunningConfig(PARTIAL));
        assertThat(delegate.readCount).isEqualTo(4);
    }

    @Test
    void readsOnceWhenReadEqualsBaseline() {
        delegate.enqueueReplies(PARTIAL);

        assertThat(readConfig(3, COMPLETE, Optional.of(PARTIAL))).isEqualTo(bindRunningConfig(PARTIAL));
        assertThat(delegate.readCount).isOne();
    }

    @Test
    void replacesBaselineWithTwoEqualReads() {
        delegate.enqueueReplies(PARTIAL, PARTIAL);

        assertThat(readConfig(3, "{}", Optional.of(COMPLETE))).isEqualTo(bindRunningConfig(PARTIAL));
        assertThat(delegate.readCount).isEqualTo(2);
    }

    @Test
    void returnsUnionWithLatestValuesInOrderOfLargestReadWhenReadsNeverAgree() {
        delegate.enqueueReplies(
                "lab:ports: {port: [{name: a}, {name: b, note: old}, {name: c}]}",
                "lab:ports: {port: [{name: d}]}",
                PARTIAL,
                "lab:ports: {port: [{name: b, note: new}]}");

        assertThat(readConfig(3, "{}", Optional.of(PARTIAL)).valuesByPath())
                .containsExactlyEntriesOf(
                        bindRunningConfig("lab:ports: {port: [{name: a}, {name: b, note: new}, {name: c}, {name: d}]}")
                                .valuesByPath());
    }

    @Test
    void trustsSingleReadWhenPolicyAllowsNoRetry() {
        delegate.enqueueReplies(PARTIAL);

        assertThat(readConfig(0, COMPLETE, Optional.of(COMPLETE))).isEqualTo(bindRunningConfig(PARTIAL));
    }

    @Test
    void doesNotRepeatFailedRead() {
        delegate.failure = Optional.of(new DeviceException(DeviceException.Kind.UNREACHABLE, "no route"));

        assertThatThrownBy(() -> readConfig(3, COMPLETE, Optional.empty())).isSameAs(delegate.failure.get());
        assertThat(delegate.readCount).isOne();
    }
}
