package dev.configtranslator.model.yang;

import java.util.List;
import java.util.SortedMap;

/**
 * A set of loaded YANG modules.
 *
 * @param root the parent of every module's top-level nodes
 * @param revisions each module's revision date, or an empty string, by module name
 * @param rejectedFiles the files that were excluded because they failed to load
 */
public record Schema(SchemaNode root, SortedMap<String, String> revisions, List<RejectedFile> rejectedFiles) {
    public static final String YANG_DOWNLOAD_HINT =
            "Cisco's YANG modules are in vendor/cisco/xr/<release> of github.com/YangModels/yang; pass their directory as --yang";

    /** A YANG file that failed to load. */
    public record RejectedFile(String file, int line, String message) {}
}
