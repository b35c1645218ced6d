package dev.configtranslator.git.repository;

/** A commit and its first parent. For a root commit, {@code parent} is an empty snapshot. */
public record CommitWithParent(Snapshot commit, Snapshot parent) {}
