package dev.configtranslator.core.argocd;

import com.google.common.base.Ascii;

/**
 * The location of a device's objects in Kubernetes. Changing any component makes Argo CD prune the objects and SDCIO
 * delete them from the device, so the first published location is kept until the user requests a move.
 *
 * @param zone the zone whose Applications hold the objects
 * @param target the name of the device's Target in {@code namespace}
 */
record TargetLocation(String zone, String namespace, String target) {
    /** SDCIO creates the Target in the DiscoveryRule's namespace and names it after the device's hostname. */
    static TargetLocation of(String zone, String namespace, String hostName) {
        return new TargetLocation(zone, namespace, Ascii.toLowerCase(hostName).replace(':', '-'));
    }

    /** Returns the format used by {@code spec.move} of the ArgoCD resource. */
    @Override
    public String toString() {
        return zone + "/" + namespace + "/" + target;
    }
}
