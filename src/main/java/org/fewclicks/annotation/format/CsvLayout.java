package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;

/** The columns of the product's CSV files, and which of them a given file has. An absent column has the index -1. */
final class CsvLayout {
    static final List<String> CORNERS = List.of("x1", "y1", "x2", "y2");
    static final List<String> POINT = List.of("x", "y");
    static final List<String> FRAME_RANGE = List.of("start_frame", "end_frame");
    static final List<String> SECONDS_RANGE = List.of("start_seconds", "end_seconds");
    static final List<String> ACTOR = List.of("actor", "actor_label");
    static final List<String> VIDEO_SIZE = List.of("video_width", "video_height");
    static final String SCORE = "score";
    static final String SOURCE = "source";
    static final String STATUS = "status";
    static final String VIDEO_FRAMES = "video_frames";
    static final String VIDEO_FRAME_RATE = "video_frame_rate";
    static final String CLOCK_RATE = "clock_rate";

    static final String PREDICTED = "predicted";
    static final String REJECTED = "rejected";

    /** In the order in which they are written. */
    static final List<String> ALL_COLUMNS = Stream.of(
                    List.of("video", "frame", "label", "track"),
                    CORNERS,
                    POINT,
                    List.of(SCORE, SOURCE),
                    FRAME_RANGE,
                    SECONDS_RANGE,
                    List.of(STATUS),
                    ACTOR,
                    VIDEO_SIZE,
                    List.of(VIDEO_FRAMES, VIDEO_FRAME_RATE, CLOCK_RATE))
            .flatMap(List::stream)
            .toList();

    /** Names for the column {@code track}, in order of preference. */
    private static final List<Pattern> TRACK_ALIASES = Stream.of(
                    "track",
                    "(track|tracklet|tracker|tube)[ _-]?(id|no|number|index|idx|name)?",
                    "(instance|object|obj|person|actor|target)[ _-]?(id|no|number|index|idx)|instance")
            .map(Pattern::compile)
            .toList();

    final List<String> columns;
    final List<String> requiredColumns = new ArrayList<>(List.of("video"));
    final String trackColumn;

    /** @param expectedColumns those that the caller needs, whatever else the header names */
    CsvLayout(Path file, List<String> expectedColumns) {
        CsvHeader header = CsvHeader.find(file, ALL_COLUMNS);
        columns = header.columns();
        boolean hasBoxes = hasAny(CORNERS) || expectedColumns.containsAll(CORNERS);
        boolean hasPoints = !hasBoxes && hasAny(POINT);
        boolean hasRanges = hasAny(FRAME_RANGE) || hasAny(SECONDS_RANGE);
        if (hasPoints && (columns.containsAll(List.of("w", "h")) || columns.containsAll(List.of("width", "height")))) {
            throw new BadInputException(
                    file,
                    header.line(),
                    "x and y with a width and a height may be a box's corner or its center; give a box as x1,y1,x2,y2,"
                            + " or delete the width and height of points");
        }
        if (hasBoxes || hasPoints || columns.contains("frame") || !(hasRanges || columns.contains(STATUS))) {
            requiredColumns.addAll(List.of("frame", "label"));
            requiredColumns.addAll(hasPoints ? POINT : CORNERS);
        } else if (hasRanges) {
            requiredColumns.addAll(columns.contains(STATUS) ? List.of() : List.of("label"));
            requiredColumns.addAll(hasAny(FRAME_RANGE) ? FRAME_RANGE : SECONDS_RANGE);
        }
        expectedColumns.stream()
                .filter(column -> !requiredColumns.contains(column))
                .forEach(requiredColumns::add);
        trackColumn = findTrackColumn(file, header);
    }

    /** The indices of {@code names}, or none unless the table has them all. */
    int[] findColumns(CsvCursor table, List<String> names) {
        return columns.containsAll(names)
                ? names.stream().mapToInt(table::findColumn).toArray()
                : new int[0];
    }

    List<String> getUnknownColumns() {
        return columns.stream()
                .filter(column -> !column.isEmpty() && !ALL_COLUMNS.contains(column) && !column.equals(trackColumn))
                .toList();
    }

    private boolean hasAny(List<String> names) {
        return names.stream().anyMatch(columns::contains);
    }

    private String findTrackColumn(Path file, CsvHeader header) {
        for (Pattern alias : TRACK_ALIASES) {
            List<String> matches =
                    columns.stream().filter(alias.asMatchPredicate()).distinct().toList();
            if (matches.size() > 1) {
                throw new BadInputException(
                        file,
                        header.line(),
                        "either '" + matches.get(0) + "' or '" + matches.get(1)
                                + "' may identify the track; rename the right one to 'track'");
            }
            if (matches.size() == 1) {
                return matches.getFirst();
            }
        }
        return columns.contains("id") && hasRepeatedId(file) ? "id" : "track";
    }

    /** A column {@code id} numbers either the rows or the tracks, and only a track's id repeats within a video. */
    private boolean hasRepeatedId(Path file) {
        try (CsvCursor table = CsvCursor.open(file, requiredColumns)) {
            int videoColumn = table.findColumn("video");
            int idColumn = table.findColumn("id");
            Set<List<String>> ids = new HashSet<>();
            while (table.next()) {
                if (!table.isEmpty(idColumn)
                        && !ids.add(List.of(table.getText(videoColumn), table.getText(idColumn)))) {
                    return true;
                }
            }
            return false;
        }
    }
}
