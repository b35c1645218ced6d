package dev.configtranslator.model.file;

/**
 * One file of a {@link FileTree}.
 *
 * @param hash changes if and only if the content changes
 * @param link whether it is a symbolic link or a submodule, neither of which is followed
 */
public record FileInfo(String path, String hash, boolean link) {}
