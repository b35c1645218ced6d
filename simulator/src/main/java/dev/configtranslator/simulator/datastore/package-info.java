/**
 * The configuration of a simulated device, and the rules by which IOS XR modifies it. No code here is shared with the
 * planner.
 */
@NullMarked
package dev.configtranslator.simulator.datastore;

import org.jspecify.annotations.NullMarked;
