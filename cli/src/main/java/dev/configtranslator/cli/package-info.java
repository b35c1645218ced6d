/** The entry point and command-line parsing. */
@NullMarked
package dev.configtranslator.cli;

import org.jspecify.annotations.NullMarked;
