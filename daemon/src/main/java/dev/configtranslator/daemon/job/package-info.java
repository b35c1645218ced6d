/** The translate and reconcile jobs of the daemon, with their logs and metrics. */
@NullMarked
package dev.configtranslator.daemon.job;

import org.jspecify.annotations.NullMarked;
