/** The claims that a service can hold, their index, and the allocation of values from pools. */
@NullMarked
package dev.configtranslator.core.claim;

import org.jspecify.annotations.NullMarked;
