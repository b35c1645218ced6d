/** Connections to a Git remote over HTTP, SSH, git:// or the file system, with timeouts and masked error messages. */
@NullMarked
package dev.configtranslator.git.transport;

import org.jspecify.annotations.NullMarked;
