/** The protocol-independent contract between the reconciler and a device. */
@NullMarked
package dev.configtranslator.device.api;

import org.jspecify.annotations.NullMarked;
