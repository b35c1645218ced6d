/** The starter services repository, which is packaged in the jar. */
@NullMarked
package dev.configtranslator.cli.starter;

import org.jspecify.annotations.NullMarked;
