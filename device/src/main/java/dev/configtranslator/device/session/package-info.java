/** Opens device sessions, with the behavior that all drivers share. */
@NullMarked
package dev.configtranslator.device.session;

import org.jspecify.annotations.NullMarked;
