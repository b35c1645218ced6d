/** Reads and evaluates the health checks of a device. */
@NullMarked
package dev.configtranslator.reconciler.health;

import org.jspecify.annotations.NullMarked;
