package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.TrackMerger;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.jspecify.annotations.Nullable;

/** Reads the product's CSV files. A row holds a box, a point, a time range, a review mark or a class name. */
final class CsvAnnotationReader {
    private static final String DEFAULT_TRACK_ID = "0";
    private static final List<BoxSource> SOURCES = List.of(BoxSource.values());
    private static final List<String> SOURCE_NAMES =
            SOURCES.stream().map(NameLookup::toExternalName).toList();

    /** The rows of either the labels or the rejections. */
    private final class TrackRows {
        private final InstanceAccumulator boxes = new InstanceAccumulator(context.file, 6);
        private final InstanceAccumulator points = new InstanceAccumulator(context.file, 2);

        /** Tracks with only a time range or an actor. Box rows repeat these, hence the set. */
        private final Set<AnnotatedTrack> parts = new LinkedHashSet<>();

        private final Map<AnnotatedTrack, NavigableMap<Integer, FrameInterval>> rangesByTrack = new HashMap<>();

        List<AnnotatedTrack> toTracks() {
            return TrackMerger.merge(Stream.of(
                            boxes.toTracks().stream(),
                            points.toPointInstances().stream().map(AnnotatedTrack::fromPoints),
                            parts.stream())
                    .flatMap(Function.identity())
                    .toList());
        }
    }

    private final ParseContext context;
    private final VideoMetadataProvider provider;
    private final CsvCursor table;
    private final TrackRows labels;
    private final TrackRows rejections;
    private final InstanceAccumulator detections;
    private final int videoColumn;
    private final int frameColumn;
    private final int labelColumn;
    private final int trackColumn;
    private final int scoreColumn;
    private final int sourceColumn;
    private final int statusColumn;
    private final int[] cornerColumns;
    private final int[] pointColumns;
    private final int[] frameRangeColumns;
    private final int[] secondsRangeColumns;
    private final int[] actorColumns;
    private final CsvVideoColumns videoColumns;
    private final UnknownColumnCheck unknownColumnCheck;

    /** For each video, whether its rows count milliseconds rather than frames. Only kept if the file has seconds. */
    private final Map<String, Boolean> usesMilliseconds = new HashMap<>();

    /** The numbers of the current row: the coordinates, and for a box its score and source. */
    private final double[] values = new double[6];

    private boolean hasKnownSource;
    private @Nullable BadInputException unknownSourceError;

    private CsvAnnotationReader(Path file, VideoMetadataProvider provider, CsvLayout layout, CsvCursor table) {
        this.provider = provider;
        this.table = table;
        context = new ParseContext(file);
        labels = new TrackRows();
        rejections = new TrackRows();
        detections = new InstanceAccumulator(file, 5);
        videoColumn = table.findColumn("video");
        frameColumn = table.findColumn("frame");
        labelColumn = table.findColumn("label");
        trackColumn = table.findColumn(layout.trackColumn);
        scoreColumn = table.findColumn(CsvLayout.SCORE);
        sourceColumn = table.findColumn(CsvLayout.SOURCE);
        statusColumn = table.findColumn(CsvLayout.STATUS);
        cornerColumns = layout.findColumns(table, CsvLayout.CORNERS);
        pointColumns = layout.findColumns(table, CsvLayout.POINT);
        frameRangeColumns = layout.findColumns(table, CsvLayout.FRAME_RANGE);
        secondsRangeColumns = layout.findColumns(table, CsvLayout.SECONDS_RANGE);
        actorColumns = layout.findColumns(table, CsvLayout.ACTOR);
        videoColumns = new CsvVideoColumns(context, layout, table);
        unknownColumnCheck = new UnknownColumnCheck(file, layout, table);
        layout.getUnknownColumns()
                .forEach(column -> context.warnings.addUncounted("ignored the column '" + column + "'"));
    }

    /** @param expectedColumns those that the header must name, besides the ones that its other columns need */
    static AnnotationSet read(Path file, VideoMetadataProvider provider, List<String> expectedColumns) {
        if (CsvHeader.isBlank(file)) {
            throw new BadInputException(file, "is empty; it needs a header, such as video,frame,label,x1,y1,x2,y2");
        }
        CsvLayout layout = new CsvLayout(file, expectedColumns);
        if (!layout.columns.contains("label") && layout.columns.containsAll(CsvFiles.PERSON_COLUMNS)) {
            throw new BadInputException(file, "has no column 'label': it holds person boxes");
        }
        try (CsvCursor table = CsvCursor.open(file, layout.requiredColumns)) {
            return new CsvAnnotationReader(file, provider, layout, table).readRows();
        }
    }

    private AnnotationSet readRows() {
        while (table.next()) {
            if (hasValue(cornerColumns) || hasValue(pointColumns) || !table.isEmpty(frameColumn)) {
                readShapeRow();
            } else if (table.isEmpty(videoColumn) && !hasRange() && table.isEmpty(statusColumn)) {
                readClassRow();
            } else {
                readRangeRow();
            }
        }
        unknownColumnCheck.finish();
        // Without any known value, 'source' is one of the user's own columns.
        if (hasKnownSource && unknownSourceError != null) {
            throw unknownSourceError;
        }
        labels.toTracks().forEach(context::addTrack);
        rejections.toTracks().forEach(context::addRejection);
        detections.toDetections().forEach(context::addDetection);
        return context.build();
    }

    private void readShapeRow() {
        String video = readVideo();
        String label = table.getName(labelColumn);
        int frame = table.getNonNegativeInt(frameColumn);
        unknownColumnCheck.checkRow(video, label, frame);
        recordTimeUnit(video, false);
        TrackRows rows = readStatus().equals(CsvLayout.REJECTED) ? rejections : labels;
        if (hasValue(cornerColumns) || pointColumns.length == 0) {
            CsvFiles.parseNumbers(table, cornerColumns, values);
            Optional<BoxSource> source = readSource(rows == rejections);
            if (source.isEmpty()) {
                values[4] = table.getNumber(scoreColumn);
                detections.add(video, label, readTrackId(), frame, table.getLineNumber(), values);
                return;
            }
            checkPlacement(video, frame, new Box(values[0], values[1], values[2], values[3]));
            values[4] = table.isEmpty(scoreColumn) ? 1 : table.getNumber(scoreColumn);
            values[5] = SOURCES.indexOf(source.get());
            rows.boxes.add(video, label, readTrackId(), frame, table.getLineNumber(), values);
        } else {
            CsvFiles.parseNumbers(table, pointColumns, values);
            checkPlacement(video, frame, new Box(values[0], values[1], values[0], values[1]));
            rows.points.add(video, label, readTrackId(), frame, table.getLineNumber(), values);
        }
        if (hasRange() || hasValue(actorColumns)) {
            addPart(rows, video, hasRange() ? List.of(readRange(video)) : List.of());
        }
    }

    private void readClassRow() {
        if (!table.isEmpty(trackColumn)) {
            throw table.createError("no value for video");
        }
        context.addClass(table.getName(labelColumn));
    }

    private void readRangeRow() {
        String video = readVideo();
        String status = readStatus();
        Optional<FrameInterval> range = hasRange() ? Optional.of(readRange(video)) : Optional.empty();
        if (status.equals("reviewed") || status.equals("empty")) {
            context.addReviewedRange(new ReviewedRange(
                    video,
                    range,
                    table.isEmpty(labelColumn) ? Optional.empty() : Optional.of(table.getName(labelColumn)),
                    status.equals("empty") ? ReviewedRange.Status.EMPTY : ReviewedRange.Status.REVIEWED));
        } else if (!status.isEmpty() && !status.equals(CsvLayout.REJECTED)) {
            throw table.createError("status is '" + status + "', and must be reviewed, empty, rejected or blank");
        } else if (range.isEmpty()) {
            throw table.createError("the row has no frame, box, point or time range");
        } else if (status.isEmpty() && !table.isEmpty(scoreColumn)) {
            throw table.createError(
                    "a time range with a score is a detected event, not a label; delete the score of each"
                            + " event that you have checked");
        } else {
            addPart(status.isEmpty() ? labels : rejections, video, List.of(range.get()));
        }
    }

    private void addPart(TrackRows rows, String video, List<FrameInterval> extent) {
        AnnotatedTrack track = AnnotatedTrack.of(video, table.getName(labelColumn), readTrackId());
        for (FrameInterval range : extent) {
            NavigableMap<Integer, FrameInterval> ranges =
                    rows.rangesByTrack.computeIfAbsent(track, _ -> new TreeMap<>());
            Map.Entry<Integer, FrameInterval> previous = ranges.floorEntry(range.last());
            if (previous != null
                    && previous.getValue().overlaps(range)
                    && !previous.getValue().equals(range)) {
                throw table.createError("the time range overlaps an earlier one of " + track.describe()
                        + "; give each instance its own track");
            }
            ranges.put(range.first(), range);
        }
        rows.parts.add(track.withExtent(extent)
                .withActor(
                        hasValue(actorColumns)
                                ? Optional.of(new AnnotatedTrack.Actor(
                                        table.getName(actorColumns[0]), table.getName(actorColumns[1])))
                                : Optional.empty()));
    }

    /** Empty for a prediction. */
    private Optional<BoxSource> readSource(boolean isRejected) {
        if (sourceColumn >= 0) {
            String name = table.getText(sourceColumn).strip().toLowerCase(Locale.ROOT);
            if (SOURCE_NAMES.contains(name)) {
                hasKnownSource = true;
                return Optional.of(SOURCES.get(SOURCE_NAMES.indexOf(name)));
            }
            if (name.equals(CsvLayout.PREDICTED)) {
                hasKnownSource = true;
            } else if (unknownSourceError == null) {
                unknownSourceError = table.createError("source is '" + table.getText(sourceColumn) + "', and must be "
                        + String.join(", ", SOURCE_NAMES) + " or " + CsvLayout.PREDICTED);
            }
        }
        if (scoreColumn < 0) {
            return Optional.of(BoxSource.DRAWN);
        }
        return isRejected ? Optional.of(BoxSource.FILLED) : Optional.empty();
    }

    private FrameInterval readRange(String video) {
        if (hasValue(frameRangeColumns)) {
            recordTimeUnit(video, false);
            return readFrameRange();
        }
        double startSeconds = table.getNumber(secondsRangeColumns[0]);
        double endSeconds = table.getNumber(secondsRangeColumns[1]);
        String location = "line " + table.getLineNumber();
        Optional<FrameTimeline> timeline = provider.findTimeline(provider.resolveName(video));
        recordTimeUnit(video, timeline.isEmpty());
        if (timeline.isEmpty()) {
            return context.toMillisecondInterval(location, video, startSeconds, endSeconds);
        }
        context.checkSeconds(location, startSeconds, endSeconds);
        return timeline.get().findFramesBetween(startSeconds, endSeconds);
    }

    private FrameInterval readFrameRange() {
        int first = table.getNonNegativeInt(frameRangeColumns[0]);
        int last = table.getNonNegativeInt(frameRangeColumns[1]);
        if (last < first) {
            throw table.createError("end_frame (" + last + ") is less than start_frame (" + first + ")");
        }
        return new FrameInterval(first, last);
    }

    private void recordTimeUnit(String video, boolean milliseconds) {
        if (secondsRangeColumns.length > 0
                && usesMilliseconds.computeIfAbsent(video, _ -> milliseconds) != milliseconds) {
            throw table.createError(
                    "video '" + video + "' has both frame numbers and seconds, and its frame rate is not"
                            + " known; give --videos DIR with its video file");
        }
    }

    private void checkPlacement(String video, int frame, Box box) {
        provider.findPlacementError(video, frame, box).ifPresent(cause -> {
            throw table.createError(cause);
        });
    }

    private String readVideo() {
        String video = table.getName(videoColumn);
        videoColumns.readRow(video);
        return video;
    }

    private String readTrackId() {
        return table.isEmpty(trackColumn) ? DEFAULT_TRACK_ID : table.getName(trackColumn);
    }

    private String readStatus() {
        return table.isEmpty(statusColumn)
                ? ""
                : table.getText(statusColumn).strip().toLowerCase(Locale.ROOT);
    }

    private boolean hasRange() {
        return hasValue(frameRangeColumns) || hasValue(secondsRangeColumns);
    }

    private boolean hasValue(int[] columns) {
        for (int column : columns) {
            if (!table.isEmpty(column)) {
                return true;
            }
        }
        return false;
    }
}
