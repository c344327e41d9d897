package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.NameNormalizer;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/**
 * Parses AVA's CSV files. They have no header; a row is {@code video, second, x1, y1, x2, y2, action}, then a person id
 * in the truth or a score in detections. A row of only a video and a second is a keyframe without actions.
 */
public final class AvaCsv {
    private static final List<String> TRUTH_COLUMNS =
            List.of("video", "second", "x1", "y1", "x2", "y2", "action", "person");
    private static final List<String> DETECTION_COLUMNS =
            List.of("video", "second", "x1", "y1", "x2", "y2", "action", "score");
    private static final int VIDEO = 0;
    private static final int SECOND = 1;
    private static final int X1 = 2;
    private static final int ACTION = 6;
    private static final int PERSON_OR_SCORE = 7;

    /** Detectors' boxes may extend past the frame, but a larger coordinate is in pixels. */
    static final double MAX_FRACTION = 2;

    /** @param person empty if the row has none */
    private record Row(long line, int second, Box box, String label, String person) {}

    private AvaCsv() {}

    /** Reads a list of excluded timestamps, as frames of the videos whose timeline {@code provider} knows. */
    public static Set<VideoFrame> readKeyframes(Path file, VideoMetadataProvider provider) {
        Set<VideoFrame> keyframes = new HashSet<>();
        try (CsvCursor table = CsvCursor.openHeaderless(file, TRUTH_COLUMNS.subList(0, 2))) {
            while (table.next()) {
                String video = provider.resolveName(table.getName(VIDEO));
                int second = table.getNonNegativeInt(SECOND);
                keyframes.add(new VideoFrame(
                        video,
                        provider.findTimeline(video)
                                .map(timeline -> timeline.findFrameAt(second))
                                .orElse(second)));
            }
        }
        return keyframes;
    }

    /** Returns the labels that the actions in {@code actionList} may have in {@code truthFile}: ids and names. */
    public static Set<String> readActions(Path actionList, Path truthFile) {
        AvaLabelMap truthLabels = AvaLabelMap.readSibling(truthFile);
        return AvaLabelMap.read(actionList).names().entrySet().stream()
                .flatMap(action -> Stream.of(truthLabels.getLabel(action.getKey()), action.getValue()))
                .map(NameNormalizer::normalizeLabel)
                .collect(Collectors.toSet());
    }

    /** Whether the first complete row has fractions in at least three corner columns; the fourth may be invalid. */
    static boolean matchesContent(Path file) {
        return CsvHeader.findFirstRow(file, ACTION).stream()
                .anyMatch(cells -> cells.subList(X1, ACTION).stream()
                                .map(cell -> NumberUtils.toDouble(cell.replace(',', '.'), Double.NaN))
                                .filter(corner -> Math.abs(corner) < MAX_FRACTION)
                                .count()
                        >= 3);
    }

    /** The last column is a person id in the ground truth, so a fraction there is a score. So are 0.0 and 1.0, unless the column has a larger value or the action ids are written with a decimal point too. */
    static boolean hasScores(Path file) {
        boolean hasDecimalPoint = false;
        double maxValue = 0;
        try (CsvCursor table = CsvCursor.openHeaderless(file, DETECTION_COLUMNS)) {
            while (table.next()) {
                double value = table.isEmpty(PERSON_OR_SCORE) ? 0 : table.getNumber(PERSON_OR_SCORE);
                if (value != Math.rint(value)) {
                    return true;
                }
                hasDecimalPoint |= table.getText(PERSON_OR_SCORE).contains(".")
                        && !table.getText(ACTION).contains(".");
                maxValue = Math.max(maxValue, value);
            }
        }
        return hasDecimalPoint && maxValue <= 1;
    }

    /** Reads one track for each person and action. It lasts while the person has the action on successive keyframes. */
    static AnnotationSet readLabels(Path file, AvaLabelMap labelMap, VideoMetadataProvider provider) {
        ParseContext context = new ParseContext(file);
        labelMap.names().values().forEach(context::addClass);
        Map<String, List<Row>> rowsByVideo = new LinkedHashMap<>();
        Map<String, NavigableSet<Integer>> keyframesByVideo = new LinkedHashMap<>();
        try (CsvCursor table = CsvCursor.openHeaderless(file, TRUTH_COLUMNS)) {
            while (table.next()) {
                String video = table.getName(VIDEO);
                int second = readSecond(table, provider);
                keyframesByVideo.computeIfAbsent(video, _ -> new TreeSet<>()).add(second);
                if (hasBox(table)) {
                    String person = table.isEmpty(PERSON_OR_SCORE) || table.getNumber(PERSON_OR_SCORE) == -1
                            ? ""
                            : table.intern(Integer.toString(table.getNonNegativeInt(PERSON_OR_SCORE)));
                    rowsByVideo
                            .computeIfAbsent(video, _ -> new ArrayList<>())
                            .add(new Row(
                                    table.getLineNumber(), second, readBox(table), readLabel(table, labelMap), person));
                }
            }
        }
        BoxSource source = labelMap.modelLabeled() ? BoxSource.FILLED : BoxSource.DRAWN;
        keyframesByVideo.forEach((video, keyframes) ->
                addVideo(context, video, rowsByVideo.getOrDefault(video, List.of()), keyframes, source));
        return declareUnits(context);
    }

    /** Reads detections of one box each, since the format does not link them. */
    static AnnotationSet readDetections(Path file, AvaLabelMap labelMap, VideoMetadataProvider provider) {
        ParseContext context = new ParseContext(file);
        labelMap.names().values().forEach(context::addClass);
        try (CsvCursor table = CsvCursor.openHeaderless(file, DETECTION_COLUMNS)) {
            while (table.next()) {
                int second = readSecond(table, provider);
                if (hasBox(table)) {
                    context.addDetection(Detection.of(
                            table.getName(VIDEO),
                            readLabel(table, labelMap),
                            Long.toString(table.getLineNumber()),
                            Tube.still(second, second, readBox(table)),
                            table.getNumber(PERSON_OR_SCORE)));
                }
            }
        }
        return declareUnits(context);
    }

    private static void addVideo(
            ParseContext context, String video, List<Row> rows, NavigableSet<Integer> keyframes, BoxSource source) {
        Set<List<Object>> seenRows = new HashSet<>();
        Set<List<Object>> seenPersons = new HashSet<>();
        Set<Integer> emptyKeyframes = new TreeSet<>(keyframes);
        boolean idsAreUnique = true;
        for (Row row : rows) {
            if (!seenRows.add(List.of(row.second(), row.label(), row.person(), row.box()))) {
                throw new BadInputException(context.file, row.line(), "duplicate of an earlier row; remove one");
            }
            idsAreUnique &= row.person().isEmpty() || seenPersons.add(List.of(row.second(), row.label(), row.person()));
            emptyKeyframes.remove(row.second());
        }
        // Some tools write one id for everybody, so a repeated id invalidates all ids of the video.
        BoxRowCollector collector = new BoxRowCollector(context);
        for (Row row : rows) {
            String id = idsAreUnique && !row.person().isEmpty() ? row.person() : "line-" + row.line();
            collector.add(
                    "line " + row.line(),
                    new BoxRowCollector.TrackKey(video, row.label(), id),
                    row.second(),
                    row.box(),
                    source,
                    1);
        }
        collector.buildTracks().forEach(track -> context.addTrack(track.withExtent(findExtent(track, keyframes))));
        emptyKeyframes.forEach(second -> context.addReviewedRange(new ReviewedRange(
                video, Optional.of(new FrameInterval(second, second)), Optional.empty(), ReviewedRange.Status.EMPTY)));
    }

    private static List<FrameInterval> findExtent(AnnotatedTrack track, NavigableSet<Integer> keyframes) {
        Tube tube = track.boxes().orElseThrow().getTube();
        List<FrameInterval> extent = new ArrayList<>();
        for (int i = 0; i < tube.length(); i++) {
            boolean continues = i > 0 && Objects.equals(keyframes.lower(tube.frame(i)), tube.frame(i - 1));
            extent.add(new FrameInterval(continues ? extent.removeLast().first() : tube.frame(i), tube.frame(i)));
        }
        return extent;
    }

    private static AnnotationSet declareUnits(ParseContext context) {
        for (String video : context.build().getVideoNames()) {
            context.updateVideo(
                    video,
                    properties -> properties
                            .withCoordinateUnit(VideoProperties.CoordinateUnit.FRACTIONS)
                            .withClockRate(1));
        }
        return context.build();
    }

    private static boolean hasBox(CsvCursor table) {
        return !table.isEmpty(X1) || !table.isEmpty(ACTION);
    }

    private static int readSecond(CsvCursor table, VideoMetadataProvider provider) {
        int second = table.getNonNegativeInt(SECOND);
        double duration = provider.findTimeline(provider.resolveName(table.getName(VIDEO)))
                .map(FrameTimeline::getDurationSeconds)
                .orElse((double) AnnotationSetValidator.MAX_FRAME);
        if (second >= duration) {
            throw table.createError("second " + second + " is past the end of video '" + table.getName(VIDEO) + "' at "
                    + ParseContext.formatNumber(duration) + " s; AVA counts seconds from the start of the uncut video");
        }
        return second;
    }

    private static String readLabel(CsvCursor table, AvaLabelMap labelMap) {
        return table.intern(labelMap.getLabel(table.getNonNegativeInt(ACTION)));
    }

    private static Box readBox(CsvCursor table) {
        Box box =
                new Box(table.getNumber(X1), table.getNumber(X1 + 1), table.getNumber(X1 + 2), table.getNumber(X1 + 3));
        if (box.width() < 0 || box.height() < 0) {
            throw table.createError("inverted box: expected x1 <= x2 and y1 <= y2, got " + box);
        }
        if (Math.min(box.x1(), box.y1()) <= -MAX_FRACTION || Math.max(box.x2(), box.y2()) >= MAX_FRACTION) {
            throw table.createError("the corners must be fractions of the frame, from 0 to 1, got " + box);
        }
        return box;
    }
}
