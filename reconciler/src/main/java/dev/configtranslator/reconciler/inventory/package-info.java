/** Reads the devices and Configs of the device-configs branch, and matches each device with its record. */
@NullMarked
package dev.configtranslator.reconciler.inventory;

import org.jspecify.annotations.NullMarked;
