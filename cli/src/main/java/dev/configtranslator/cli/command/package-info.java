/** One class for each subcommand. */
@NullMarked
package dev.configtranslator.cli.command;

import org.jspecify.annotations.NullMarked;
