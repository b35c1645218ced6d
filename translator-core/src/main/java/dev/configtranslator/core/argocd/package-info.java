/** Publishes copies of the manifests in the layout that Argo CD syncs to SDCIO. */
@NullMarked
package dev.configtranslator.core.argocd;

import org.jspecify.annotations.NullMarked;
