package dev.configtranslator.model.manifest;

/** The commit trailers of the device-configs branch that both the translator and the reconciler use. */
public final class CommitTrailers {
    /** Names the commit of the services repository that a translation commit was rendered from. */
    public static final String SOURCE_COMMIT = "Source-Commit";

    private CommitTrailers() {}
}
