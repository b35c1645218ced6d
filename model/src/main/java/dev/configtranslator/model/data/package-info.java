/** Configuration as a flat map from schema-resolved paths to values. */
@NullMarked
package dev.configtranslator.model.data;

import org.jspecify.annotations.NullMarked;
