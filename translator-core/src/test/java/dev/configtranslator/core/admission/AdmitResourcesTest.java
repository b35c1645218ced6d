package dev.configtranslator.core.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ProblemHistory;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests admission on values, without templates or source files. */
class AdmitResourcesTest {
    private static final Claim.Port PORT = new Claim.Port("edge01", "Gi0");
    private static final Claim VLAN_1 = new Claim.Vlan(PORT, 1);
    private static final Claim VLAN_2 = new Claim.Vlan(PORT, 2);
    private static final NodeLookup NODES = new NodeLookup() {
        @Override
        public NodeRecord find(String name) {
            return null;
        }

        @Override
        public SortedMap<String, NodeRecord> getAll() {
            return new TreeMap<>();
        }

        @Override
        public long getBandwidth(Claim.Port port) {
            return 1000;
        }
    };

    private final TranslatorState state =
            new TranslatorState(FileEdits.createDiscarding(), RepositoryLayout.DEFAULT, new PageCache());
    private final TranslatorRegistry translators =
            new TranslatorRegistry(List.of(), RepositoryLayout.DEFAULT, new IosXrProfile());
    private final Map<String, Problem> previousProblems = new HashMap<>();
    private final Set<ResourceId> renamedIds = new HashSet<>();
    private final List<Problem> fileProblems = new ArrayList<>();
    private MassDeleteGuard guard = new MassDeleteGuard(25, 100, 0, false);

    private static ResourceId toId(String name) {
        return ResourceId.of("Service", Manifest.DOMAIN, "default", name);
    }

    private static ManifestRef toManifestRef(String name) {
        return new ManifestRef(new ManifestPath("zone0", "service", "edge01", name), ManifestRef.Type.CONFIG, null);
    }

    private static ResourceClaims toResourceClaims(Claim... claims) {
        return new ResourceClaims("", List.of(claims), List.of(), List.of());
    }

    /** Stores a live service with {@code claims} and one Config of its own name. */
    private void storeService(String name, Claim... claims) {
        var translator = new TranslatorId("translators/service");
        state.replaceRecord(
                toId(name),
                ResourceRecord.NONE,
                ResourceRecord.NONE
                        .withSource(name + ".yaml", "old")
                        .withManifestsAndClaims(List.of(toManifestRef(name)), translator));
        state.getOwners().put(toManifestRef(name).getKey(), new ManifestOwner(toId(name), toManifestRef(name)));
        state.getResourceClaims().put(ResourceClaims.toRowKey(toId(name), translator), toResourceClaims(claims));
        Stream.of(claims).forEach(claim -> state.getClaimIndex().add(toId(name), claim));
    }

    private ResourceWorkItem createWorkItem(String name, ResourceDeclaration declaration) {
        return ResourceWorkItem.of(toId(name), state.getResourceRecord(toId(name)), declaration, state, translators);
    }

    private ResourceWorkItem createDeletion(String name) {
        return createWorkItem(name, new ResourceDeclaration.Deleted());
    }

    private ResourceWorkItem createRender(String name, Claim... claims) {
        return createRender(name, name, claims);
    }

    private ResourceWorkItem createRender(String name, String manifestName, Claim... claims) {
        Resource resource = Resource.of(
                YamlReader.read(ResourceFixtures.createResource("Service", name, ""))
                        .getFirst(),
                name + ".yaml");
        return createWorkItem(name, new ResourceDeclaration.Present(resource))
                .withRenderResult(new RenderResult.Succeeded(
                        List.of(new RenderResult.StoredManifest(toManifestRef(manifestName), "00")),
                        toResourceClaims(claims),
                        Mapping.EMPTY,
                        0,
                        Set.of()));
    }

    private AdmissionResult admit(ResourceWorkItem... workItems) {
        return new AdmitResources(state, translators, new ProblemHistory("c2", previousProblems), guard)
                .run(new AdmissionCandidates(List.of(workItems), Map.of(), renamedIds, NODES, fileProblems), Map.of());
    }

    private static List<String> getAcceptedNames(AdmissionResult result) {
        return Maps.filterValues(result.decisions(), AdmissionDecision::accepted).keySet().stream()
                .map(ResourceId::getName)
                .toList();
    }

    private static Reason getOnlyReason(AdmissionResult result) {
        return Iterables.getOnlyElement(result.problems()).findings().getFirst().reason();
    }

    @Test
    void leavesClaimWithHolderThatIsNotCandidate() {
        storeService("z", VLAN_1);
        AdmissionResult result = admit(createRender("a", VLAN_1));

        assertThat(getAcceptedNames(result)).isEmpty();
        assertThat(getOnlyReason(result))
                .isEqualTo(Reason.of(ReasonCode.CLAIM_CONFLICT, "1", "Gi0", "edge01", "Service z"));
    }

    @Test
    void grantsFreeClaimByRankThenById() {
        previousProblems.put(
                Problem.toResourceKey(toId("a")),
                new Problem(Problem.Kind.BLOCKED, toId("a").text(), "a.yaml", List.of(), "old", "c1"));
        storeService("d", VLAN_2);
        renamedIds.add(toId("e"));
        var candidates = new ArrayList<ResourceWorkItem>();
        var winners = new ArrayList<String>();
        for (String name : List.of("a", "b", "c", "d", "e")) {
            candidates.add(createRender(name, VLAN_1));
            winners.addAll(getAcceptedNames(admit(candidates.toArray(ResourceWorkItem[]::new))));
        }

        assertThat(winners).containsExactly("a", "b", "b", "d", "e");
    }

    @Test
    void swapsClaimsOnlyIfBothHoldersAreAccepted() {
        storeService("a", VLAN_1);
        storeService("b", VLAN_2);
        storeService("taken");

        assertThat(getAcceptedNames(admit(createRender("a", VLAN_2), createRender("b", VLAN_1))))
                .containsExactly("a", "b");
        assertThat(getAcceptedNames(admit(createRender("a", VLAN_2), createRender("b", "taken", VLAN_1))))
                .isEmpty();
    }

    @Test
    void grantsFreeManifestPathById() {
        AdmissionResult result = admit(createRender("a", "shared"), createRender("b", "shared"));

        assertThat(getAcceptedNames(result)).containsExactly("a");
        assertThat(getOnlyReason(result))
                .isEqualTo(Reason.of(ReasonCode.MANIFEST_CONFLICT, "zone0/service/edge01/shared.yaml", "Service a"));
    }

    @Test
    void grantsClaimToLoserWhenWinnerIsRejectedForItsManifest() {
        storeService("taken");

        assertThat(getAcceptedNames(admit(createRender("a", "taken", VLAN_1), createRender("b", VLAN_1))))
                .containsExactly("b");
    }

    @Test
    void grantsBandwidthInOrderWhileItFits() {
        storeService("z", new Claim.Bandwidth(PORT, 300));

        assertThat(getAcceptedNames(admit(
                        createRender("a", new Claim.Bandwidth(PORT, 500)),
                        createRender("b", new Claim.Bandwidth(PORT, 300)),
                        createRender("c", new Claim.Bandwidth(PORT, 200)))))
                .containsExactly("a", "c");
    }

    @Test
    void deletesManifestsOfDeletedResourceAndReleasesItsClaims() {
        storeService("z", VLAN_1);
        AdmissionResult result = admit(createRender("a", VLAN_1), createDeletion("z"));

        assertThat(getAcceptedNames(result)).containsExactly("a");
        assertThat(result.decisions().get(toId("z")).getDeletedManifests()).containsExactly(toManifestRef("z"));
    }

    @Test
    void deletesNothingAndKeepsClaimsUntilMassDeleteIsConfirmed() {
        storeService("z", VLAN_1);
        guard = new MassDeleteGuard(0, 100, 0, false);
        AdmissionResult result = admit(createRender("a", VLAN_1), createDeletion("z"));

        assertThat(result.problems())
                .extracting(Problem::kind)
                .containsExactly(Problem.Kind.BLOCKED, Problem.Kind.AWAITING_CONFIRMATION);
        assertThat(result.decisions().get(toId("z")).getDeletedManifests()).isEmpty();
        guard = new MassDeleteGuard(0, 100, result.getHeldCount(), false);
        assertThat(admit(createRender("a", VLAN_1), createDeletion("z")).problems())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"c2, 0", "c1, 1"})
    void defersDeleteOnlyForInvalidFileOfSameCommit(String firstCommit, int expectedDeleteCount) {
        storeService("z");
        fileProblems.add(new Problem(
                Problem.Kind.INVALID_FILE,
                "new.yaml",
                "new.yaml",
                List.of(new Finding(1, "invalid")),
                "hash",
                firstCommit));

        assertThat(admit(createDeletion("z")).decisions().get(toId("z")).getDeletedManifests())
                .hasSize(expectedDeleteCount);
    }

    @Test
    void deletesReferencedResourceOnlyWithItsDependent() {
        storeService("a");
        storeService("z");
        ResourceRecord record = state.getResourceRecord(toId("a"));
        state.replaceRecord(
                toId("a"), record, record.withDependencies(Set.of(Dependency.ofResource(toId("z"))), Set.of()));

        assertThat(getOnlyReason(admit(createDeletion("z")))).isEqualTo(Reason.of(ReasonCode.IN_USE, "Service a"));
        assertThat(admit(createDeletion("a"), createDeletion("z")).decisions().values())
                .allMatch(AdmissionDecision::isRemoval);
    }
}
