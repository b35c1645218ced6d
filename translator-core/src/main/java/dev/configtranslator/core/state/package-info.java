/**
 * The state that a translation stores in the device-configs repository, so that the cost of the next run is
 * proportional to its changes.
 */
@NullMarked
package dev.configtranslator.core.state;

import org.jspecify.annotations.NullMarked;
