package dev.configtranslator.daemon.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.daemon.log.EventLog;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The acquisition, renewal, expiry and release of one zone's Lease by two replicas. */
class LeaseLifecycleTest {
    private static final Duration LEASE_DURATION = Duration.ofSeconds(30);
    private static final Instant START_TIME = Instant.parse("2026-01-02T03:04:05Z");
    private static final String ZONE = "north";

    @AutoClose
    private FakeApiServer apiServer;

    private final ManualTicker ticker = new ManualTicker();
    private TestReplica first;
    private TestReplica second;

    private final class TestReplica {
        private final String name;
        private final StringWriter logOutput = new StringWriter();
        private final LeaseClient client;
        private final LeaseShardAssignment assignment;

        TestReplica(String name) {
            this.name = name;
            client = new LeaseClient(
                    apiServer.createConnection(),
                    "group",
                    LEASE_DURATION,
                    ticker,
                    () -> START_TIME.plusNanos(ticker.read()));
            var replica = new Replica(
                    name,
                    LEASE_DURATION,
                    ticker,
                    new EventLog(new PrintWriter(logOutput), false, InstantSource.system()),
                    () -> {});
            assignment = new LeaseShardAssignment(
                    client, LeaseClient.Role.ZONE, _ -> true, replica, () -> {}, new SimpleMeterRegistry());
        }

        List<LeaseClient.LeaseEntry> listLeases() {
            return client.listLeases().get(LeaseClient.Role.ZONE);
        }

        void rebalanceLeases(Set<String> peers, boolean fallbackOnly) {
            assignment.rebalanceLeases(listLeases(), peers, fallbackOnly, () -> {});
        }

        void rebalanceAfterSeconds(int seconds) {
            ticker.advanceSeconds(seconds);
            rebalanceLeases(Set.of(name), false);
        }

        boolean holdsZone() {
            try (var scope = assignment.openScope()) {
                return scope.holdsShard(ZONE);
            }
        }
    }

    @BeforeEach
    void acquireLeaseInFirstReplica() throws IOException {
        apiServer = new FakeApiServer();
        first = new TestReplica("first");
        second = new TestReplica("second");
        first.client.createLease(LeaseClient.Role.ZONE, ZONE, ZONE, null);
        first.rebalanceAfterSeconds(0);
        second.rebalanceAfterSeconds(0);
    }

    @Test
    void invalidatesLeaseLocallyAfterTwoThirdsOfDuration() {
        ticker.advanceSeconds(19);
        assertThat(first.holdsZone()).isTrue();

        ticker.advanceSeconds(1);
        assertThat(first.holdsZone()).isFalse();
    }

    @Test
    void renewsLeaseAfterOneFifthOfDuration() {
        first.rebalanceAfterSeconds(6);
        assertThat(first.listLeases()
                        .getFirst()
                        .lease()
                        .getSpec()
                        .getRenewTime()
                        .toInstant())
                .isEqualTo(START_TIME);

        first.rebalanceAfterSeconds(1);
        var spec = first.listLeases().getFirst().lease().getSpec();
        assertThat(spec.getRenewTime().toInstant()).isEqualTo(START_TIME.plusSeconds(7));
        assertThat(spec.getAcquireTime().toInstant()).isEqualTo(START_TIME);
    }

    @Test
    void acquiresLeaseOfPeerOnlyAfterExpiry() {
        second.rebalanceAfterSeconds(15);
        second.rebalanceAfterSeconds(15);
        assertThat(second.holdsZone()).isFalse();

        second.rebalanceAfterSeconds(1);
        first.rebalanceAfterSeconds(0);

        assertThat(second.holdsZone()).isTrue();
        assertThat(second.logOutput.toString()).contains("acquired a Lease");
        assertThat(first.holdsZone()).isFalse();
        assertThat(first.logOutput.toString()).contains("lost a Lease");
    }

    @Test
    void restartsIdleTimeAfterGapBetweenListings() {
        second.rebalanceAfterSeconds(60);

        assertThat(second.holdsZone()).isFalse();
    }

    @Test
    void acquiresReleasedLeaseAsFallbackAfterHalfOfDuration() {
        first.rebalanceLeases(Set.of("second"), false);
        assertThat(first.logOutput.toString()).contains("released a Lease");
        second.rebalanceLeases(Set.of("second"), true);
        ticker.advanceSeconds(15);
        second.rebalanceLeases(Set.of("second"), true);
        assertThat(second.holdsZone()).isFalse();

        ticker.advanceSeconds(1);
        second.rebalanceLeases(Set.of("second"), true);
        assertThat(second.holdsZone()).isTrue();
    }
}
