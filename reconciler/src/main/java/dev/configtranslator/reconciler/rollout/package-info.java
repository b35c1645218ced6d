/**
 * Selects the version of each Config that a device should currently have: rollout waves, rollback of partially applied
 * services, and dependency order. Its only inputs are the stores and the time passed by the caller; the reconciler
 * applies the selected versions.
 */
@NullMarked
package dev.configtranslator.reconciler.rollout;

import org.jspecify.annotations.NullMarked;
