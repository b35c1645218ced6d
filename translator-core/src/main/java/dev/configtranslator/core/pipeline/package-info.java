/** The stages of a translation: a pure function from a source tree and the previous output to edits of that output. */
@NullMarked
package dev.configtranslator.core.pipeline;

import org.jspecify.annotations.NullMarked;
