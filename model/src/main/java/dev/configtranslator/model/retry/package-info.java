/** Delays between retries. */
@NullMarked
package dev.configtranslator.model.retry;

import org.jspecify.annotations.NullMarked;
