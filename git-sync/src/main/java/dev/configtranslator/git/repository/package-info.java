/** Git access through JGit on a bare cache, without the git executable, a work tree or the user's configuration. */
@NullMarked
package dev.configtranslator.git.repository;

import org.jspecify.annotations.NullMarked;
