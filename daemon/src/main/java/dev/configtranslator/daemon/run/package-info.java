/** The lifecycle of a daemon: its job runners and HTTP server, from start to graceful shutdown. */
@NullMarked
package dev.configtranslator.daemon.run;

import org.jspecify.annotations.NullMarked;
