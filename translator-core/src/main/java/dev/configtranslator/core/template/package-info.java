/** Sandboxed Pebble templates. Printed values are treated as data, like the parameters of a prepared statement. */
@NullMarked
package dev.configtranslator.core.template;

import org.jspecify.annotations.NullMarked;
