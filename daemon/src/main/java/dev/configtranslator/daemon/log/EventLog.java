package dev.configtranslator.daemon.log;

import com.google.common.collect.EvictingQueue;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.MessageFormatter;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;

/** Writes one line per event, as text or JSON. {@code fields} arguments alternate between names and values. */
public final class EventLog {
    private static final int MAX_RECENT_EVENTS = 200;

    private final PrintWriter writer;
    private final boolean useJson;
    private final InstantSource clock;
    private final Queue<Mapping> recentEvents = EvictingQueue.create(MAX_RECENT_EVENTS);

    public EventLog(PrintWriter writer, boolean useJson, InstantSource clock) {
        this.clock = clock;
        this.writer = writer;
        this.useJson = useJson;
    }

    /** Returns the last {@code MAX_RECENT_EVENTS} events, newest first. */
    public List<Mapping> getRecentEvents() {
        synchronized (recentEvents) {
            return List.copyOf(recentEvents).reversed();
        }
    }

    public void info(String message, Object... fields) {
        writeEvent("info", message, fields);
    }

    public void warning(String message, Object... fields) {
        writeEvent("warning", message, fields);
    }

    public void error(String message, Object... fields) {
        writeEvent("error", message, fields);
    }

    private void writeEvent(String level, String message, Object[] fields) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        Map<String, DocumentNode> details = DocumentNodes.createMapping(fields).entries();
        Mapping event = DocumentNodes.createMapping("time", now, "level", level, "message", message);
        event.entries().putAll(details);
        synchronized (recentEvents) {
            recentEvents.add(event);
        }
        if (useJson) {
            writer.println(Json.write(event));
        } else {
            String text = details.entrySet().stream()
                    .map(field -> " " + field.getKey() + "=" + Json.write(field.getValue()))
                    .collect(Collectors.joining());
            writer.println(MessageFormatter.toSingleLine(now + " " + level + ": " + message + text));
        }
        writer.flush();
    }
}
