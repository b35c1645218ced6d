/** The JSON that both the CLI and the API return, as records for {@code JsonRecords}. Its keys are a public format. */
@NullMarked
package dev.configtranslator.application.query.json;

import org.jspecify.annotations.NullMarked;
