/** Runs a job repeatedly: when triggered, at an interval, and with backoff after a failure. */
@NullMarked
package dev.configtranslator.daemon.loop;

import org.jspecify.annotations.NullMarked;
