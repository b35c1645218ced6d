package dev.configtranslator.core.claim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimIndexTest {
    private static final ResourceId HOLDER = ResourceId.of("L2Tunnel", Manifest.DOMAIN, "default", "a");
    private static final Claim.Port PORT = new Claim.Port("edge01", "Gi0");

    static Stream<Claim> provideClaims() {
        return Stream.of(
                PORT,
                new Claim.Vlan(PORT, 7),
                new Claim.Bandwidth(PORT, 100),
                new Claim.Id("vpn", "10.0.0.0/30", Claim.ALL_DEVICES));
    }

    @ParameterizedTest
    @MethodSource("provideClaims")
    void parsesSerializedClaim(Claim claim) {
        assertThat(Claim.parse(claim.serialize())).isEqualTo(claim);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id vpn 7",
                "prot edge01 Gi0",
                "port edge01 ",
                "port edge01 Gi0 vlan",
                "port edge01 Gi0 vlam 7",
                "id edge01 Gi0 vlan 7",
                "port edge01 Gi0 share -5",
                "port edge01 Gi0 vlan 07"
            })
    void reportsCorruptionWhenRowIsNotClaim(String text) {
        ClaimIndex index = ClaimIndex.createInMemory();
        index.table().put("claim " + PORT.serialize(), HOLDER.text() + " " + text);
        assertThatThrownBy(() -> index.findConflicts(PORT).toList())
                .hasMessageContainingAll("corrupt", "is not a claim");
    }
}
