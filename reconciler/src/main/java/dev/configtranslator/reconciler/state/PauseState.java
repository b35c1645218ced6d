package dev.configtranslator.reconciler.state;

import com.google.common.collect.Maps;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The paused subjects, which no reconciler may change, with the reason for each. Devices are identified by name and
 * services by id.
 */
public record PauseState(Map<String, String> reasons) {
    public static final PauseState NONE = new PauseState(Map.of());
    public static final String EVERYTHING = "everything";

    public static String toDeviceSubject(String name) {
        return "router " + name;
    }

    public static String toServiceSubject(ResourceId id) {
        return "service " + id.text();
    }

    /** Returns the message of the global or device pause that applies to the device {@code name}. */
    public Optional<String> findDevicePause(String name) {
        return findPauseMessage(EVERYTHING).or(() -> findPauseMessage(toDeviceSubject(name)));
    }

    public Optional<String> findServicePause(ResourceId id) {
        return reasons.isEmpty() ? Optional.empty() : findPauseMessage(toServiceSubject(id));
    }

    private Optional<String> findPauseMessage(String subject) {
        return Optional.ofNullable(reasons.get(subject))
                .map(reason -> MessageFormatter.toSingleLine(
                        (subject.equals(EVERYTHING) ? "everything is paused: " : "paused: ") + reason));
    }

    public PauseState withPaused(Collection<String> subjects, String reason) {
        var updatedReasons = new TreeMap<>(reasons);
        subjects.forEach(subject -> updatedReasons.put(subject, reason));
        return new PauseState(updatedReasons);
    }

    public PauseState withResumed(Collection<String> subjects) {
        return new PauseState(new TreeMap<>(Maps.filterKeys(reasons, subject -> !subjects.contains(subject))));
    }
}
