/** Decides which renders take effect and which deletes are applied. */
@NullMarked
package dev.configtranslator.core.admission;

import org.jspecify.annotations.NullMarked;
