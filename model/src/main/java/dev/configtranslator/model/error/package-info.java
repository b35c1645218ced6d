/** Exceptions, classified by what must be corrected: the input, a setting or the environment. */
@NullMarked
package dev.configtranslator.model.error;

import org.jspecify.annotations.NullMarked;
