/** Previews the effect of a change to the services repository on the leaves of each device. */
@NullMarked
package dev.configtranslator.application.query.preview;

import org.jspecify.annotations.NullMarked;
