package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.error.InputException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rename must not transfer a Node name that services use to another device. */
class NodeNameReuseTest extends AbstractServiceModelTest {
    /**
     * Replaces all Nodes. Each entry of {@code nodeSpecs} is a name and the last octets of the address and the
     * loopback, as in {@code a:1:1}.
     */
    private void replaceNodes(String nodeSpecs) {
        repos.source.keySet().removeIf(path -> path.startsWith("nodes/"));
        for (String node : Splitter.on(' ').split(nodeSpecs)) {
            Object[] fields = Splitter.on(':').splitToList(node).toArray();
            repos.source.put(
                    "nodes/" + fields[0] + ".yaml",
                    ResourceFixtures.createResource(
                            "Node",
                            fields[0].toString(),
                            "zone: zone0, connectIP: 192.0.2.%2$s, loopbackIP: 10.0.0.%3$s".formatted(fields)));
        }
    }

    @BeforeEach
    void translateOneTunnel() {
        replaceNodes("a:1:1 b:2:2 c:3:3 d:4:4");
        putService("t", InMemoryRepositories.createTunnel("t", 1, "a", "b"));
        translateSuccessfully();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x:1:1 a:9:9 b:2:2",
                "b:1:1 a:2:2",
                "b:1:1 c:2:2 a:3:3",
                "b:1:1 c:2:2 d:3:3 e:4:4",
                "a:2:2 c:3:3",
                "x:1:8 a:9:9 b:2:2"
            })
    void rejectsRunThatTransfersUsedNameToAnotherDevice(String nodeSpecs) {
        replaceNodes(nodeSpecs);
        assertThatThrownBy(repos::runTranslation)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("has services and may now refer to a different device");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a:2:1 b:1:2", "a:1:2 b:2:1", "a:3:3 b:2:2", "a:9:9 b:2:2", "a:1:1 b:2:2 c:4:4 d:3:3"})
    void acceptsAddressChangesAndReuseOfUnusedNames(String nodeSpecs) {
        replaceNodes(nodeSpecs);
        assertThat(repos.runTranslation().problems()).isEmpty();
    }

    @Test
    void allowsNameReuseAfterLastServiceHasMoved() {
        replaceNodes("x:1:1 b:2:2");
        assertThat(repos.runTranslation().problems()).hasSize(1);
        replaceNodes("x:1:1 a:9:9 b:2:2");
        assertThatThrownBy(repos::runTranslation).hasMessageContaining("x takes its address");
        replaceNodes("x:1:1 b:2:2");
        putService("t", InMemoryRepositories.createTunnel("t", 1, "x", "b"));
        repos.runTranslation(false, false, 0);
        replaceNodes("x:1:1 a:9:9 b:2:2");
        assertThat(repos.runTranslation().problems()).isEmpty();
    }

    @Test
    void allowsCorrectingNodeWithDuplicateAddresses() {
        replaceNodes("a:1:1 b:1:1 c:3:3");
        repos.runTranslation();
        replaceNodes("a:1:1 b:2:2 c:3:3");
        assertThat(repos.runTranslation().problems()).isEmpty();
    }
}
