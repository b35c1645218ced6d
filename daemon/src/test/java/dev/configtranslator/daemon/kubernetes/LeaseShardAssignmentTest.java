package dev.configtranslator.daemon.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeaseShardAssignmentTest {
    private static final String FREE = "(free)";

    @Test
    void quotasBalanceLeasesWithoutMovingAnyLeaseTwice() {
        for (int seed = 0; seed < 500; seed++) {
            var random = new Random(seed);
            List<String> peers = IntStream.rangeClosed(0, random.nextInt(6))
                    .mapToObj(i -> "p" + i)
                    .toList();
            List<String> possibleHolders =
                    Stream.concat(peers.stream(), Stream.of(FREE, "non-peer")).toList();
            var holders = new ArrayList<String>();
            IntStream.range(0, random.nextInt(20))
                    .forEach(_ -> holders.add(possibleHolders.get(random.nextInt(possibleHolders.size()))));
            int nonPeerLeaseCount = Collections.frequency(holders, "non-peer");
            var releasingPeers = new HashSet<String>();
            var acquiringPeers = new HashSet<String>();
            for (int step = 0; step < 500; step++) {
                String peer = peers.get(random.nextInt(peers.size()));
                int excessCount = Collections.frequency(holders, peer)
                        - LeaseShardAssignment.computeQuota(
                                peer,
                                Set.copyOf(peers),
                                holders.stream()
                                        .filter(holder -> !holder.equals(FREE))
                                        .toList(),
                                Collections.frequency(holders, FREE));
                if (excessCount > 0) {
                    holders.set(holders.indexOf(peer), FREE);
                    releasingPeers.add(peer);
                } else if (excessCount < 0 && holders.contains(FREE)) {
                    holders.set(holders.indexOf(FREE), peer);
                    acquiringPeers.add(peer);
                }
            }
            List<Integer> leaseCounts = peers.stream()
                    .map(peer -> Collections.frequency(holders, peer))
                    .toList();
            assertThat(holders).as("seed " + seed).doesNotContain(FREE);
            assertThat(Collections.frequency(holders, "non-peer")).isEqualTo(nonPeerLeaseCount);
            assertThat(Collections.max(leaseCounts) - Collections.min(leaseCounts))
                    .as("seed " + seed)
                    .isLessThan(2);
            assertThat(Sets.intersection(releasingPeers, acquiringPeers))
                    .as("seed " + seed)
                    .isEmpty();
        }
    }
}
