/** Read-only file trees backed by a Git commit, a directory or memory. */
@NullMarked
package dev.configtranslator.model.file;

import org.jspecify.annotations.NullMarked;
