/** Progress reporting for long-running tasks. */
@NullMarked
package dev.configtranslator.model.progress;

import org.jspecify.annotations.NullMarked;
