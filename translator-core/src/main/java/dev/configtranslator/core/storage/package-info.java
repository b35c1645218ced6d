/** A sorted table that is stored as files, as a log-structured merge tree. */
@NullMarked
package dev.configtranslator.core.storage;

import org.jspecify.annotations.NullMarked;
