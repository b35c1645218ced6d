/** Paths as written in Config manifests, before resolution against a schema. */
@NullMarked
package dev.configtranslator.model.path;

import org.jspecify.annotations.NullMarked;
