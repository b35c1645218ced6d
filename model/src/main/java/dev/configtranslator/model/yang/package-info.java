/** YANG modules, compiled to the minimum required to resolve paths and validate values. */
@NullMarked
package dev.configtranslator.model.yang;

import org.jspecify.annotations.NullMarked;
