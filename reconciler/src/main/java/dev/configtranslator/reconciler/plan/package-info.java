/**
 * Plans one device as a pure function from the desired state, the ownership state and the running configuration to one
 * transaction.
 */
@NullMarked
package dev.configtranslator.reconciler.plan;

import org.jspecify.annotations.NullMarked;
