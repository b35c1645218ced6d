/** YAML and JSON documents as trees in which every value retains its source text and line number. */
@NullMarked
package dev.configtranslator.model.document;

import org.jspecify.annotations.NullMarked;
