/** CEL policies over a resource and the Nodes that it affects. */
@NullMarked
package dev.configtranslator.core.policy;

import org.jspecify.annotations.NullMarked;
