package dev.configtranslator.application.store;

import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.reconciler.state.PauseState;
import java.util.SortedMap;

/** Reads and writes {@code pauses.json}. */
record PauseStateCodec(String rootDirectory) {
    private static final String FILE = "/pauses.json";

    record PausesFile(int format, SortedMap<String, Pause> paused) implements StateFileMapper.StateFile {}

    record Pause(String reason) {}

    PauseState readPauses(FileTree commit) {
        FileInfo file = commit.findFile(rootDirectory + FILE);
        return file == null
                ? PauseState.NONE
                : StateFileMapper.read(
                        commit,
                        file,
                        PausesFile.class,
                        content -> new PauseState(StateFileMapper.convertValues(content.paused(), Pause::reason)));
    }

    void writePauses(FileEdits edits, PauseState pauses) {
        edits.writeText(
                rootDirectory + FILE,
                JsonRecords.writePretty(new PausesFile(
                        StateFormat.VERSION, StateFileMapper.convertValues(pauses.reasons(), Pause::new))));
    }
}
