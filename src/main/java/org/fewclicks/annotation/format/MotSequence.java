package org.fewclicks.annotation.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * One MOT file. A row is {@code frame, id, left, top, width, height}, then a score or a flag that is 0 for an ignored
 * box, then a class and the visibility, or three world coordinates. Frames and classes count from 1; -1 means none.
 */
final class MotSequence {
    static final int MIN_COLUMN_COUNT = 6;

    private static final List<String> COLUMNS =
            List.of("frame", "id", "left", "top", "width", "height", "confidence", "class", "visibility", "z");
    private static final int CONFIDENCE = 6;
    private static final int CLASS = 7;
    private static final int Z = 9;
    private static final int NONE = -1;

    private static final List<String> BENCHMARK_CLASSES = List.of(
            "pedestrian",
            "person on vehicle",
            "car",
            "bicycle",
            "motorbike",
            "non motorized vehicle",
            "static person",
            "distractor",
            "occluder",
            "occluder on the ground",
            "occluder full",
            "reflection",
            "crowd");

    /** The official evaluation does not penalize a pedestrian that is detected on one of these classes. */
    private static final Set<String> DISTRACTOR_CLASSES =
            Set.of("person on vehicle", "static person", "distractor", "reflection");

    private record Row(long line, int frame, int id, Box box, double confidence, int classId) {}

    private final Path file;
    private final String video;
    private final Map<String, String> sequenceInfo;
    private final List<Row> rows = new ArrayList<>();

    private MotSequence(Path file, String video, Map<String, String> sequenceInfo) {
        this.file = file;
        this.video = video;
        this.sequenceInfo = sequenceInfo;
    }

    /** @param isOnlyFile whether a file without a sequence name may belong to the only video of {@code provider} */
    static MotSequence read(Path file, VideoMetadataProvider provider, boolean isOnlyFile) {
        Path directory = file.toAbsolutePath().normalize().resolveSibling(".").normalize();
        boolean inSequenceDirectory =
                String.valueOf(directory.getFileName()).matches("gt|det") && hasName(file, "gt.*|det.*");
        Path sequenceDirectory = inSequenceDirectory ? directory.resolve("..").normalize() : directory;
        Map<String, String> info =
                hasName(file, "gt.*|det.*") ? readSequenceInfo(sequenceDirectory.resolve("seqinfo.ini")) : Map.of();
        String name = info.getOrDefault(
                "name",
                inSequenceDirectory ? String.valueOf(sequenceDirectory.getFileName()) : PathUtils.getBaseName(file));
        VideoNameResolver names = new VideoNameResolver(provider.getNames());
        String video = Stream.of(name, name + "/" + info.getOrDefault("imdir", "img1"))
                .map(candidate -> names.resolve(file, candidate))
                .filter(provider.getNames()::contains)
                .findFirst()
                .orElse(
                        isOnlyFile
                                        && !info.containsKey("name")
                                        && provider.getNames().size() == 1
                                ? names.resolveUnnamed(file)
                                : name);
        MotSequence sequence = new MotSequence(file, video, info);
        sequence.readRows();
        return sequence;
    }

    /** Reads the {@code labels.txt} that CVAT writes beside {@code file}; returns an empty list if there is none. */
    static List<String> readClassNames(Path file) {
        Path labelsFile = file.resolveSibling("labels.txt");
        return labelsFile.equals(file) || !Files.isRegularFile(labelsFile)
                ? List.of()
                : readLines(labelsFile).stream().filter(line -> !line.isEmpty()).toList();
    }

    boolean hasScores() {
        return hasName(file, "det")
                || (!hasName(file, "gt")
                        && rows.stream().anyMatch(row -> row.confidence() != 0 && Math.abs(row.confidence()) != 1));
    }

    void addLabels(ParseContext context) {
        List<String> classNames = readClassNames(file);
        classNames.forEach(context::addClass);
        List<Row> consideredRows =
                rows.stream().filter(row -> row.confidence() != 0).toList();
        context.warnings.add("skipped boxes that the file flags as ignored", rows.size() - consideredRows.size());
        collectRows(context, consideredRows, classNames, false).buildTracks().forEach(context::addTrack);
        addVideoProperties(context);
    }

    /** @param truthClasses the class names to use if this file has no {@code labels.txt} */
    void addDetections(ParseContext context, List<String> truthClasses) {
        List<String> classNames = readClassNames(file);
        collectRows(context, rows, classNames.isEmpty() ? truthClasses : classNames, true)
                .buildDetections()
                .forEach(context::addDetection);
        addVideoProperties(context);
    }

    /** With the benchmark's classes these are its distractors; with {@code labels.txt}, the boxes flagged as ignored. */
    void addIgnoredRegions(ParseContext context) {
        List<String> classNames = readClassNames(file);
        for (Row row : rows) {
            String label = getLabel(row, classNames);
            if (row.confidence() == 0 && (!classNames.isEmpty() || DISTRACTOR_CLASSES.contains(label))) {
                context.addCompleteTube(new Instance(
                        video,
                        classNames.isEmpty() ? BENCHMARK_CLASSES.getFirst() : label,
                        "line-" + row.line(),
                        Tube.still(row.frame(), row.frame(), row.box())));
            }
        }
        addVideoProperties(context);
    }

    private BoxRowCollector collectRows(
            ParseContext context, List<Row> selectedRows, List<String> classNames, boolean scored) {
        BoxRowCollector collector = new BoxRowCollector(context);
        for (Row row : selectedRows) {
            collector.add(
                    (file.equals(context.file) ? "" : file + ": ") + "line " + row.line(),
                    new BoxRowCollector.TrackKey(
                            video,
                            getLabel(row, classNames),
                            row.id() == NONE ? "line-" + row.line() : Integer.toString(row.id())),
                    row.frame(),
                    row.box(),
                    BoxSource.DRAWN,
                    scored ? row.confidence() : 1);
        }
        return collector;
    }

    private String getLabel(Row row, List<String> classNames) {
        List<String> names = classNames.isEmpty() ? BENCHMARK_CLASSES : classNames;
        if (row.classId() == NONE && classNames.size() <= 1) {
            return names.getFirst();
        }
        if (row.classId() < 1 || row.classId() > names.size()) {
            throw new BadInputException(
                    file,
                    row.line(),
                    "the class must be from 1 to " + names.size() + ", got " + row.classId()
                            + "; name the classes, numbered from 1, in a labels.txt beside the file");
        }
        return names.get(row.classId() - 1);
    }

    private void readRows() {
        ParseContext context = new ParseContext(file);
        try (CsvCursor table = CsvCursor.openHeaderless(file, COLUMNS)) {
            while (table.next()) {
                String location = "line " + table.getLineNumber();
                double left = table.getNumber(2);
                double top = table.getNumber(3);
                // In a row of ten cells, the eighth is a world coordinate unless the tenth is -1.
                boolean hasClass = !table.isEmpty(CLASS) && (table.isEmpty(Z) || table.getNumber(Z) == NONE);
                context.reserveBoxes(1);
                rows.add(new Row(
                        table.getLineNumber(),
                        context.checkFrame(location, table.getNonNegativeInt(0), 1),
                        table.getNumber(1) == NONE ? NONE : table.getNonNegativeInt(1),
                        context.checkBox(location, left, top, left + table.getNumber(4), top + table.getNumber(5)),
                        table.isEmpty(CONFIDENCE) ? 1 : table.getNumber(CONFIDENCE),
                        !hasClass || table.getNumber(CLASS) == NONE ? NONE : table.getNonNegativeInt(CLASS)));
            }
        }
    }

    private void addVideoProperties(ParseContext context) {
        if (sequenceInfo.containsKey("imwidth")) {
            context.setSize(video, context.checkSize("seqinfo.ini", getNumber("imwidth"), getNumber("imheight")));
        }
        if (sequenceInfo.containsKey("seqlength")) {
            context.setFrameCount(video, context.checkCount("seqinfo.ini", "seqLength", getNumber("seqlength")));
        }
        double frameRate = getNumber("framerate");
        if (frameRate > 0 && Double.isFinite(frameRate)) {
            context.updateVideo(video, properties -> properties.withFrameRate(frameRate));
        }
    }

    private double getNumber(String key) {
        return NumberUtils.toDouble(sequenceInfo.getOrDefault(key, ""), Double.NaN);
    }

    private static boolean hasName(Path file, String baseNameRegex) {
        return PathUtils.getBaseName(file).toLowerCase(Locale.ROOT).matches(baseNameRegex);
    }

    /** Returns the values of {@code iniFile} by lower-case key; an empty map if there is no such file. */
    private static Map<String, String> readSequenceInfo(Path iniFile) {
        Map<String, String> values = new HashMap<>();
        for (String line : Files.isRegularFile(iniFile) ? readLines(iniFile) : List.<String>of()) {
            String[] entry = line.split("=", 2);
            if (entry.length == 2 && !entry[1].isBlank()) {
                values.put(entry[0].strip().toLowerCase(Locale.ROOT), entry[1].strip());
            }
        }
        return values;
    }

    private static List<String> readLines(Path file) {
        try (BufferedReader reader = CsvHeader.openReader(file)) {
            return reader.readAllLines().stream().map(String::strip).toList();
        } catch (IOException exception) {
            throw CsvCursor.createReadError(file, exception);
        }
    }
}
