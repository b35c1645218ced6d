/** The demo: runs the real commands on Git repositories in a temporary directory and on simulated devices. */
@NullMarked
package dev.configtranslator.cli.demo;

import org.jspecify.annotations.NullMarked;
