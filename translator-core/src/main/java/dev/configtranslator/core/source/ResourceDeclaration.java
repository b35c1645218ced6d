package dev.configtranslator.core.source;

/** The state of one resource in the services repository. */
public sealed interface ResourceDeclaration {
    /** A document was selected as the resource's definition. */
    record Present(Resource resource) implements ResourceDeclaration {}

    /**
     * The definition is unknown, because its file is invalid or several documents have its ID. The resource is left
     * unchanged.
     */
    record Unreadable() implements ResourceDeclaration {}

    /** No file contains the resource any more. */
    record Deleted() implements ResourceDeclaration {}
}
