package dev.configtranslator.reconciler.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.reconciler.plan.SyncStatus;
import org.junit.jupiter.api.Test;

class SyncStatusTest {
    @Test
    void parsesStoredNameIgnoringCase() {
        assertThat(DocumentNodes.createMapping("state", "aPPLIED").getEnum("state", SyncStatus.class))
                .isEqualTo(SyncStatus.APPLIED);
    }

    @Test
    void listsStoredNamesWhenValueIsUnknown() {
        assertThatThrownBy(() -> DocumentNodes.createMapping("state", "fine").getEnum("state", SyncStatus.class))
                .hasMessageContaining("[applied, released, paused, ");
    }
}
