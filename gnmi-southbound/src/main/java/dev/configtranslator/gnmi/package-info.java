/** The gNMI driver. */
@NullMarked
package dev.configtranslator.gnmi;

import org.jspecify.annotations.NullMarked;
