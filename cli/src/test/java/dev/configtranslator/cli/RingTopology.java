package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Devices r0, r1 and so on in two zones, each with a deployed, healthy tunnel to the next. */
final class RingTopology {
    static final String TEMPLATE_FILE = "translators/l2tunnel/router.peb";

    private static final String MATCHING_PSEUDOWIRE_LINE = "pseudowire-id: {{ spec.pseudowire }}";
    private static final String MISMATCHED_PSEUDOWIRE_LINE =
            "pseudowire-id: {{ spec.pseudowire + (device == spec.firstEndpoint.deviceName ? 0 : 5000) }}";

    private final EndToEndFixture fixture;
    private final int deviceCount;

    RingTopology(EndToEndFixture fixture, int deviceCount, String policyFields) {
        this.fixture = fixture;
        this.deviceCount = deviceCount;
        fixture.git.deletePath(EndToEndExtension.TUNNEL_FILE);
        for (int i = 0; i < deviceCount; i++) {
            fixture.git.writeFile(
                    "nodes/r" + i + ".yaml",
                    buildResourceYaml(
                            "Node",
                            "r" + i,
                            "zone: z" + i % 2 + ", loopbackIP: 10.1.0." + (i + 1)
                                    + ", connectIP: 127.0.0.1, insecure: true, port: 1"));
            fixture.startDevice("r" + i, null);
            fixture.devices.getDevice("r" + i).setLoopback("10.1.0." + (i + 1));
            fixture.git.writeFile(
                    "services/t" + i + ".yaml",
                    buildTunnelYaml("t" + i, i + 1, i + 1, "r" + i, "r" + (i + 1) % deviceCount));
        }
        setPolicy(policyFields);
        fixture.pushAndDeploy();
        assertAllUp();
    }

    void setPolicy(String policyFields) {
        fixture.git.writeFile(
                "services/policy.yaml", buildResourceYaml("RolloutPolicy", "default", "settle: 0s, " + policyFields));
    }

    /**
     * Changes the template so that the two ends of every tunnel get different pseudowire ids, which takes the tunnel
     * down.
     */
    void breakPseudowires() {
        fixture.git.replaceInFile(TEMPLATE_FILE, MATCHING_PSEUDOWIRE_LINE, MISMATCHED_PSEUDOWIRE_LINE);
    }

    CommandResult pushAndReconcile() {
        fixture.git.commitAndPush();
        return fixture.cli.run("immediate", "--reconcile");
    }

    /** Counts the matches of {@code regex} in the running configurations of the ring's devices. */
    long countMatches(String regex) {
        return IntStream.range(0, deviceCount)
                .mapToLong(i -> Pattern.compile(regex)
                        .matcher(fixture.devices.readRunningConfig("r" + i))
                        .results()
                        .count())
                .sum();
    }

    void assertAllUp() {
        assertThat(fixture.cli.runSuccessfully("status").stdout()).contains("Service health: " + deviceCount + " Up\n");
    }
}
