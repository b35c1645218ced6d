/** The stored state of devices, pauses and rollouts, and the store that holds it. */
@NullMarked
package dev.configtranslator.reconciler.state;

import org.jspecify.annotations.NullMarked;
