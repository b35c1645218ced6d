package dev.configtranslator.core.state;

/** A commit of the services repository, with its date in ISO 8601. */
public record SourceCommit(String id, String date) {}
