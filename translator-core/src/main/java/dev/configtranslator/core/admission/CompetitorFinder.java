package dev.configtranslator.core.admission;

import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.claim.ClaimIndex;
import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collection;
import java.util.HashMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the resources that must be admitted together with given ones, because they have acquired earlier in this run what those request. It decides no conflict.
 *
 * @param previousState the state before the run
 * @param state {@code previousState} with the run's writes so far
 */
public record CompetitorFinder(TranslatorState previousState, TranslatorState state, NodeLookup nodes) {

    public Set<ResourceId> findCompetitors(Collection<ResourceWorkItem> workItems) {
        var competitors = new TreeSet<ResourceId>();
        var bandwidthIncreases = new HashMap<Claim.Port, Long>();
        for (ResourceWorkItem workItem : workItems) {
            workItem.ownedManifests().forEach(manifestRef -> addNewOwner(manifestRef, competitors));
            if (workItem.renderResult() instanceof RenderResult.Succeeded success) {
                success.manifests().forEach(manifest -> addNewOwner(manifest.manifestRef(), competitors));
                ClaimDelta delta = ClaimDelta.of(workItem, success.resourceClaims());
                for (Claim claim : delta.getAcquiredClaims()) {
                    addNewHolders(state.getClaimIndex().findConflicts(claim), competitors);
                    if (claim instanceof Claim.Bandwidth bandwidth && delta.getBandwidthDelta(bandwidth) > 0) {
                        bandwidthIncreases.merge(bandwidth.port(), delta.getBandwidthDelta(bandwidth), Long::sum);
                    }
                }
            }
        }
        // Bandwidth claims compete only on a port that cannot serve all of them.
        bandwidthIncreases.forEach((port, increase) -> {
            if (state.getClaimIndex().getReservedBandwidth(port) + increase > nodes.getBandwidth(port)) {
                addNewHolders(state.getClaimIndex().findBandwidthClaims(port), competitors);
            }
        });
        return competitors;
    }

    private void addNewOwner(ManifestRef manifestRef, Set<ResourceId> competitors) {
        ManifestOwner owner = state.findOwner(manifestRef);
        if (owner != null && previousState.findOwner(manifestRef) == null) {
            competitors.add(owner.resource());
        }
    }

    private void addNewHolders(Stream<ClaimIndex.ClaimEntry> entries, Set<ResourceId> competitors) {
        entries.filter(entry -> !previousState.getClaimIndex().isHeldBy(entry.holder(), entry.claim()))
                .forEach(entry -> competitors.add(entry.holder()));
    }
}
