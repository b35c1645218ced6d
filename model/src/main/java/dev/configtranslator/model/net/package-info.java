/** Network identifiers: IP addresses, prefixes and interface names. */
@NullMarked
package dev.configtranslator.model.net;

import org.jspecify.annotations.NullMarked;
