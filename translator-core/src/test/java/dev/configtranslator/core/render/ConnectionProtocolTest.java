package dev.configtranslator.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.pipeline.BatchLimits;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.progress.ProgressListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A connection profile may name NETCONF only if Argo CD delivers the manifests to SDCIO. */
class ConnectionProtocolTest extends AbstractServiceModelTest {
    private static final String TEMPLATE = "translators/node/connection.peb";
    private static final String ARGO_CD =
            ResourceFixtures.createResource("ArgoCD", "default", "repoURL: r, targetRevision: main");

    private void useNetconf(int batchBytes) {
        repos.batchLimits = new BatchLimits(batchBytes, 5, ProgressListener.NONE);
        repos.replaceInSource(TEMPLATE, "protocol: gnmi", "protocol: netconf");
        putService(
                "profile",
                "apiVersion: inv.sdcio.dev/v1alpha1\nkind: TargetConnectionProfile\nmetadata: {name: shared}\nspec: {protocol: netconf}\n");
    }

    private void assertAllProfilesRejected() {
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .hasSize(4)
                .allMatch(problem -> problem.contains("protocol must be gnmi"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1_000_000})
    void acceptsNetconfOnFirstRunWithArgoCdUntilItIsDeleted(int batchBytes) {
        useNetconf(batchBytes);
        putService("z", ARGO_CD);
        translateSuccessfully();
        repos.replaceInSource("nodes/edge01.yaml", "57401", "830");
        assertThat(translateSuccessfully().renderCount()).isEqualTo(1);
        assertThat(getManifestValue("gnmi-edge01", "protocol")).isEqualTo("netconf");

        removeService("z");
        assertAllProfilesRejected();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1_000_000})
    void rejectsNetconfUntilArgoCdIsAdded(int batchBytes) {
        useNetconf(batchBytes);
        assertAllProfilesRejected();

        putService("z", ARGO_CD);
        translateSuccessfully();
    }

    @Test
    void rejectsOtherProtocolWithArgoCd() {
        putService("z", ARGO_CD);
        repos.replaceInSource(TEMPLATE, "protocol: gnmi", "protocol: telnet");

        assertThat(repos.runTranslation().problems()).hasSize(3);
    }
}
