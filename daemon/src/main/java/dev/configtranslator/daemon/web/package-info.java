/** The read-only JSON API and the web page that uses it. */
@NullMarked
package dev.configtranslator.daemon.web;

import org.jspecify.annotations.NullMarked;
