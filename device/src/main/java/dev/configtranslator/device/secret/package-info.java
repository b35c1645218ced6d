/** Credentials and configuration secrets, and their masking. */
@NullMarked
package dev.configtranslator.device.secret;

import org.jspecify.annotations.NullMarked;
