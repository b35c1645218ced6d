/** Renders one resource to validated manifests with their output paths. */
@NullMarked
package dev.configtranslator.core.render;

import org.jspecify.annotations.NullMarked;
