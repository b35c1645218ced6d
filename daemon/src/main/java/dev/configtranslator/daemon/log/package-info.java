/** Structured event logging for the daemons. */
@NullMarked
package dev.configtranslator.daemon.log;

import org.jspecify.annotations.NullMarked;
