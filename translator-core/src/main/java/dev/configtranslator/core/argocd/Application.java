package dev.configtranslator.core.argocd;

import com.google.common.primitives.Ints;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileTree;

/**
 * Identifies an Argo CD Application that holds objects.
 *
 * @param kind {@code infra} or {@code service} for SDCIO objects, otherwise {@code other}
 * @param number the position in its series, starting at 1
 */
record Application(String zone, String kind, int number) {
    /** Returns the key shared by all Applications of the same zone and kind. */
    String getSeriesKey() {
        return zone + "/" + kind;
    }

    String getDirectory() {
        return getSeriesKey() + "-" + number;
    }

    static Application of(String directory) {
        int dashIndex = directory.lastIndexOf('-');
        Integer number = Ints.tryParse(directory.substring(dashIndex + 1));
        if (dashIndex < 0 || number == null) {
            throw new InputException(MessageFormatter.quoteText(directory)
                    + " is not an Application directory; expected ZONE/KIND-NUMBER");
        }
        return new Application(
                FileTree.getParentPath(directory), FileTree.getFileName(directory.substring(0, dashIndex)), number);
    }
}
