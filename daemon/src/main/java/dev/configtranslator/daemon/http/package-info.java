/** The HTTP server of the daemons, and webhook authentication. */
@NullMarked
package dev.configtranslator.daemon.http;

import org.jspecify.annotations.NullMarked;
