/** External spellings that are independent of Java identifiers. */
@NullMarked
package dev.configtranslator.model.format;

import org.jspecify.annotations.NullMarked;
