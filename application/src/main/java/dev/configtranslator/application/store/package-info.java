/** The Git implementations of the reconciler's stores, with the codecs of the status branch. */
@NullMarked
package dev.configtranslator.application.store;

import org.jspecify.annotations.NullMarked;
