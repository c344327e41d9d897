package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.Box;

/** Reads and writes CSV files that hold a single kind of row: points, boxes, detections or person boxes. */
public final class CsvFiles {
    static final List<String> PERSON_COLUMNS = List.of("video", "frame", "x1", "y1", "x2", "y2", "score");
    private static final List<String> SCORED_CORNERS = List.of("x1", "y1", "x2", "y2", "score");
    private static final List<String> DETECTION_COLUMNS =
            List.of("video", "frame", "label", "track", "x1", "y1", "x2", "y2", "score");

    private CsvFiles() {}

    public static List<PointInstance> readPoints(Path file) {
        return read(file, CsvLayout.POINT).getPoints();
    }

    /** The labeled boxes, or those of the detections if the file has no labels. */
    public static List<Instance> readBoxes(Path file) {
        AnnotationSet annotations = read(file, CsvLayout.CORNERS);
        return annotations.tracks().isEmpty()
                ? annotations.detections().stream().map(Detection::instance).toList()
                : annotations.getBoxes();
    }

    /** The detections, or else the filled tracks. A blank file means that nothing was detected. */
    public static List<Detection> readDetections(Path file) {
        if (CsvHeader.isBlank(file)) {
            return List.of();
        }
        AnnotationSet annotations = read(file, SCORED_CORNERS);
        return annotations.detections().isEmpty()
                ? annotations.tracks().stream()
                        .flatMap(track -> track.toDetection().stream())
                        .toList()
                : annotations.detections();
    }

    public static List<PersonBox> readPersons(Path file) {
        Map<PersonBox, Long> lineNumbers = new LinkedHashMap<>();
        try (CsvCursor table = CsvCursor.open(file, PERSON_COLUMNS)) {
            int videoColumn = table.findColumn("video");
            int frameColumn = table.findColumn("frame");
            int[] columns = SCORED_CORNERS.stream().mapToInt(table::findColumn).toArray();
            double[] values = new double[columns.length];
            while (table.next()) {
                parseNumbers(table, columns, values);
                Box box = new Box(values[0], values[1], values[2], values[3]);
                Long previousLineNumber = lineNumbers.put(
                        new PersonBox(table.getName(videoColumn), table.getNonNegativeInt(frameColumn), box, values[4]),
                        table.getLineNumber());
                if (previousLineNumber != null) {
                    throw table.createError("duplicate of line " + previousLineNumber);
                }
            }
        }
        return List.copyOf(lineNumbers.keySet());
    }

    public static void writePoints(Path file, List<PointInstance> instances) {
        write(file, AnnotationSet.of(List.of(), instances, List.of()));
    }

    public static void writeBoxes(Path file, List<Instance> instances) {
        write(file, AnnotationSet.of(instances, List.of(), List.of()));
    }

    public static void writeDetections(Path file, List<Detection> detections) {
        if (detections.isEmpty()) {
            CsvFileWriter.write(file, DETECTION_COLUMNS, _ -> {});
        } else {
            write(file, AnnotationSet.EMPTY.withDetections(detections));
        }
    }

    /** Writes the output of {@code fewclicks fill}, which always has the columns {@code score} and {@code source}. */
    public static void writeFilled(Path file, AnnotationSet annotations) {
        new CsvAnnotationWriter(annotations, VideoMetadataProvider.UNKNOWN, true).write(file);
    }

    public static void writePersons(Path file, List<PersonBox> persons) {
        CsvFileWriter.write(file, PERSON_COLUMNS, table -> {
            for (PersonBox person : persons) {
                Box box = person.box();
                table.startRow(person.video(), person.frame())
                        .writeNumbers(box.x1(), box.y1(), box.x2(), box.y2(), person.score())
                        .endRow();
            }
        });
    }

    /** Stores the numbers in {@code columns} of the current row at the start of {@code values}. Four or more start with a box's corners. */
    static void parseNumbers(CsvCursor table, int[] columns, double[] values) {
        for (int i = 0; i < columns.length; i++) {
            values[i] = table.getNumber(columns[i]);
        }
        for (int axis = 0; axis < 2 && columns.length >= CsvLayout.CORNERS.size(); axis++) {
            if (values[axis + 2] < values[axis]) {
                throw table.createError("inverted box: " + CsvLayout.CORNERS.get(axis + 2) + " ("
                        + table.getText(columns[axis + 2]) + ") is less than " + CsvLayout.CORNERS.get(axis) + " ("
                        + table.getText(columns[axis]) + ")");
            }
        }
    }

    private static AnnotationSet read(Path file, List<String> expectedColumns) {
        return CsvAnnotationReader.read(file, VideoMetadataProvider.UNKNOWN, expectedColumns);
    }

    public static void write(Path file, AnnotationSet annotations) {
        new CsvAnnotationWriter(annotations, VideoMetadataProvider.UNKNOWN, false).write(file);
    }
}
