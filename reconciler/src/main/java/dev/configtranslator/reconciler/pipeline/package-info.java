/** The nine stages of a reconcile, which {@link ReconcilePipeline} runs in order. */
@NullMarked
package dev.configtranslator.reconciler.pipeline;

import org.jspecify.annotations.NullMarked;
