package dev.configtranslator.reconciler.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ConfigStatusReasonTest {
    private static ConfigStatus createStatus(String message, Reason reason) {
        return new ConfigStatus(SyncStatus.CONFLICT, ResourceId.ofConfig("service"), Optional.empty(), message, reason);
    }

    private static ConfigStatus createAwaitingStatus(String message, String successorKey) {
        return createStatus(message, Reason.of(ReasonCode.AWAITING_SUCCESSOR, successorKey));
    }

    @Test
    void ignoresMessageWhenReasonIsPresent() {
        ConfigStatus status = createAwaitingStatus("mentions other", "service/new");

        assertThat(status.isRelatedTo(new ConfigKey("service/new"))).isTrue();
        assertThat(status.isRelatedTo(new ConfigKey("service/other"))).isFalse();
        assertThat(createAwaitingStatus("reworded", "service/new").matchesStored(status))
                .isTrue();
        assertThat(createAwaitingStatus("mentions other", "service/other").matchesStored(status))
                .isFalse();
    }

    @Test
    void readsMessageThatReleaseStored() {
        ConfigStatus stored = createStatus("stays until new, which is to take its place, can be applied", null);

        assertThat(stored.isRelatedTo(new ConfigKey("service/new"))).isTrue();
        assertThat(stored.isRelatedTo(new ConfigKey("service/other"))).isFalse();
        assertThat(createAwaitingStatus("reworded", "service/new").matchesStored(stored))
                .isTrue();
        assertThat(createAwaitingStatus("reworded", "service/other").matchesStored(stored))
                .isFalse();
    }
}
