/** Queries over the history of the device-configs branch and its status branch. */
@NullMarked
package dev.configtranslator.application.query.history;

import org.jspecify.annotations.NullMarked;
