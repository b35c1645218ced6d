/** The status of services and devices, derived from the translator state and the device records. */
@NullMarked
package dev.configtranslator.application.query;

import org.jspecify.annotations.NullMarked;
