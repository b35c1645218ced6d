/** The commands that the CLI and the daemon run: those that change a repository, contact a device, or wait for one. */
@NullMarked
package dev.configtranslator.application.command;

import org.jspecify.annotations.NullMarked;
