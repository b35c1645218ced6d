/** SDCIO manifests and their paths in the device-configs repository. */
@NullMarked
package dev.configtranslator.model.manifest;

import org.jspecify.annotations.NullMarked;
