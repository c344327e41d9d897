package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.fewclicks.base.BadInputException;

/** Rejects a table in which ignoring an unknown column would change the meaning of its boxes or points. */
final class UnknownColumnCheck {
    private static final Pattern EXCLUSION_COLUMN =
            Pattern.compile("(is[ _-]?)?(ignored?|difficult|crowd|outside|lost|deleted|excluded?)");
    private static final Pattern TRUE_VALUE = Pattern.compile("(?i)1([.,]0*)?|true|yes|y|x");

    private record PreviousRow(int frame, String value) {}

    /** Collects evidence that a column identifies tracks: its value changes across gaps, and only there. */
    private static final class TrackCandidate {
        private final Map<List<String>, PreviousRow> previousRows = new HashMap<>();
        private int equalNeighborCount;
        private boolean changesAcrossGap;
        private boolean changesBetweenNeighbors;

        void addRow(String video, String label, int frame, String value) {
            PreviousRow previous = previousRows.put(List.of(video, label), new PreviousRow(frame, value));
            if (previous != null) {
                boolean isNeighbor = Math.abs(frame - previous.frame()) == 1;
                boolean changed = !previous.value().equals(value);
                equalNeighborCount += isNeighbor && !changed ? 1 : 0;
                changesBetweenNeighbors |= isNeighbor && changed;
                changesAcrossGap |= !isNeighbor
                        && changed
                        && !value.isEmpty()
                        && !previous.value().isEmpty();
            }
        }
    }

    private final Path file;
    private final CsvCursor table;
    private final List<String> exclusionColumns;
    private final Map<String, TrackCandidate> trackCandidates = new LinkedHashMap<>();

    UnknownColumnCheck(Path file, CsvLayout layout, CsvCursor table) {
        this.file = file;
        this.table = table;
        List<String> columns = layout.getUnknownColumns().stream()
                .filter(column -> Collections.frequency(layout.columns, column) == 1)
                .toList();
        exclusionColumns =
                columns.stream().filter(EXCLUSION_COLUMN.asMatchPredicate()).toList();
        if (!layout.columns.contains(layout.trackColumn)) {
            columns.forEach(column -> trackCandidates.put(column, new TrackCandidate()));
        }
    }

    /** Checks the current row, which has a box or a point. */
    void checkRow(String video, String label, int frame) {
        if (exclusionColumns.isEmpty() && trackCandidates.isEmpty()) {
            return;
        }
        for (String column : exclusionColumns) {
            if (TRUE_VALUE.matcher(table.getText(table.findColumn(column))).matches()) {
                throw table.createError(
                        "the column '" + column + "' marks this row as not counting, but every row counts here;"
                                + " delete such rows, or delete the column to keep them");
            }
        }
        for (Map.Entry<String, TrackCandidate> candidate : trackCandidates.entrySet()) {
            if (!candidate.getValue().changesBetweenNeighbors) {
                candidate.getValue().addRow(video, label, frame, table.getText(table.findColumn(candidate.getKey())));
            }
        }
    }

    /** Call after the last row. */
    void finish() {
        trackCandidates.forEach((column, candidate) -> {
            if (candidate.changesAcrossGap && !candidate.changesBetweenNeighbors && candidate.equalNeighborCount > 1) {
                throw new BadInputException(
                        file,
                        "there is no column 'track', and '" + column
                                + "' appears to identify the instances, which would"
                                + " otherwise be merged; rename it to 'track', or delete it");
            }
        });
    }
}
