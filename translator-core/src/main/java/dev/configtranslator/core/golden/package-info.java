/** Golden tests for translators: input resources stored with a translator, and their expected manifests. */
@NullMarked
package dev.configtranslator.core.golden;

import org.jspecify.annotations.NullMarked;
