/** The contents of the services repository: resources, translators and the directory layout. */
@NullMarked
package dev.configtranslator.core.source;

import org.jspecify.annotations.NullMarked;
