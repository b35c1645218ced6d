/** Validates a resource's spec against its JSON Schema: type coercion, defaults, and errors with line numbers. */
@NullMarked
package dev.configtranslator.core.schema;

import org.jspecify.annotations.NullMarked;
