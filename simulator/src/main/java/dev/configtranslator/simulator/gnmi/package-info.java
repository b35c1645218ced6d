/** Simulated IOS XR devices, served over gRPC. */
@NullMarked
package dev.configtranslator.simulator.gnmi;

import org.jspecify.annotations.NullMarked;
