package dev.configtranslator.model.manifest;

import com.google.common.base.Ascii;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.ReasonCode;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The period in which waves may start. If {@code endTime} is not after {@code startTime}, the window extends past
 * midnight and belongs to the day on which it starts.
 */
public record MaintenanceWindow(Set<DayOfWeek> days, LocalTime startTime, LocalTime endTime, ZoneId timeZone) {
    private static final Pattern TIME_PATTERN = Pattern.compile("([01]?[0-9]|2[0-3]):([0-5][0-9])|24:00");

    static MaintenanceWindow of(Mapping window) {
        window.rejectUnknownKeys("window", Set.of("days", "from", "to", "timeZone"));
        Set<DayOfWeek> days = window.get("days") == null
                ? EnumSet.allOf(DayOfWeek.class)
                : DocumentNodes.toItemList(window.getRequired("days")).stream()
                        .map(MaintenanceWindow::parseDay)
                        .collect(Collectors.toSet());
        if (days.isEmpty()) {
            throw new InputException(window.getRequired("days").line(), "days is empty, so no wave could ever start");
        }
        try {
            return new MaintenanceWindow(
                    days,
                    parseTime(window, "from"),
                    parseTime(window, "to"),
                    ZoneId.of(window.getText("timeZone", "UTC")));
        } catch (DateTimeException _) {
            throw window.createInvalidValueError("timeZone", "a zone such as UTC or Europe/Rome");
        }
    }

    private static DayOfWeek parseDay(DocumentNode node) {
        String name = Ascii.toUpperCase(node.asText("a day"));
        return Stream.of(DayOfWeek.values())
                .filter(day -> name.length() >= "Mon".length() && day.name().startsWith(name))
                .findFirst()
                .orElseThrow(() -> new InputException(
                                node.line(), "a day is written as Mon or Monday, but is " + node.describeValue())
                        .withReason(ReasonCode.INVALID_VALUE, node.getScalarText()));
    }

    private static LocalTime parseTime(Mapping window, String key) {
        Matcher matcher = TIME_PATTERN.matcher(window.getText(key));
        if (!matcher.matches()) {
            throw window.createInvalidValueError(key, "a time of day such as 22:00");
        }
        return matcher.group(1) == null
                ? LocalTime.MIDNIGHT
                : LocalTime.of(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
    }

    public boolean isOpen(Instant now) {
        LocalDateTime localTime = LocalDateTime.ofInstant(now, timeZone);
        return Stream.of(localTime.toLocalDate(), localTime.toLocalDate().minusDays(1))
                .anyMatch(day -> days.contains(day.getDayOfWeek())
                        && !localTime.isBefore(day.atTime(startTime))
                        && localTime.isBefore(
                                day.plusDays(endTime.isAfter(startTime) ? 0 : 1).atTime(endTime)));
    }
}
