/** Formats command results as text and as JSON. */
@NullMarked
package dev.configtranslator.cli.print;

import org.jspecify.annotations.NullMarked;
