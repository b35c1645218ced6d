/** What a reconciler remembers between runs to decide when a device is contacted, and how much of it is read. */
@NullMarked
package dev.configtranslator.reconciler.schedule;

import org.jspecify.annotations.NullMarked;
