/** The options that several commands share, and the factories that build the application from them. */
@NullMarked
package dev.configtranslator.cli.option;

import org.jspecify.annotations.NullMarked;
