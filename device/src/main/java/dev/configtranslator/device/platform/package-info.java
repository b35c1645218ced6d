/** What differs between network operating systems. */
@NullMarked
package dev.configtranslator.device.platform;

import org.jspecify.annotations.NullMarked;
