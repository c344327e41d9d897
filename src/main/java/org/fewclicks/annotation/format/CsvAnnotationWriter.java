package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.base.NameLookup;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/** Writes the product's CSV files, with only the columns and rows that the annotations need. */
final class CsvAnnotationWriter {
    private static final List<String> KEY_COLUMNS = List.of("video", "frame", "label", "track");

    private final AnnotationSet annotations;
    private final VideoMetadataProvider provider;
    private final boolean alwaysWriteSource;
    private final Map<String, Map<String, Object>> videoCells = new HashMap<>();
    private final Set<String> videosInSeconds = new HashSet<>();

    /** Receives each row as its non-blank cells, by column. The map is reused. */
    private interface RowConsumer {
        void accept(Map<String, Object> cells) throws IOException;
    }

    /**
     * @param provider the videos that the annotations were validated against, whose properties need no columns
     * @param alwaysWriteSource whether to write {@code score} and {@code source} even if every box is drawn
     */
    CsvAnnotationWriter(AnnotationSet annotations, VideoMetadataProvider provider, boolean alwaysWriteSource) {
        this.annotations = annotations;
        this.provider = provider;
        this.alwaysWriteSource = alwaysWriteSource;
        annotations.groupByVideo().forEach((video, group) -> {
            if (group.getProperties(video).clockRate().equals(Optional.of(VideoProperties.MILLISECOND_CLOCK_RATE))
                    && group.detections().isEmpty()
                    && Stream.concat(group.tracks().stream(), group.rejections().stream())
                            .allMatch(AnnotatedTrack::isTimeRangeOnly)) {
                videosInSeconds.add(video);
            }
        });
    }

    void write(Path file) {
        List<String> columns = selectColumns();
        CsvFileWriter.write(
                file,
                columns,
                table -> visitRows(cells -> {
                    for (String column : columns) {
                        if (cells.get(column) instanceof Number number) {
                            table.writeNumbers(number.doubleValue());
                        } else {
                            table.writeTextOrBlank((String) cells.get(column));
                        }
                    }
                    table.endRow();
                }));
    }

    private List<String> selectColumns() {
        Set<String> usedColumns = new HashSet<>();
        try {
            visitRows(cells -> usedColumns.addAll(cells.keySet()));
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
        List<TrackBoxes> boxes = Stream.concat(annotations.tracks().stream(), annotations.rejections().stream())
                .flatMap(track -> track.boxes().stream())
                .toList();
        boolean hasDetections = !annotations.detections().isEmpty();
        boolean needsScore =
                hasDetections || alwaysWriteSource || boxes.stream().anyMatch(TrackBoxes::hasScores);
        boolean needsSource = alwaysWriteSource
                || (needsScore && !boxes.isEmpty())
                || !boxes.stream().allMatch(TrackBoxes::isAllDrawn);
        if (annotations.isEmpty() || alwaysWriteSource) {
            usedColumns.addAll(KEY_COLUMNS);
            usedColumns.addAll(CsvLayout.CORNERS);
        }
        return CsvLayout.ALL_COLUMNS.stream()
                .filter(column -> switch (column) {
                    case CsvLayout.SCORE -> needsScore;
                    case CsvLayout.SOURCE -> needsSource;
                    default -> usedColumns.contains(column);
                })
                .toList();
    }

    private void visitRows(RowConsumer consumer) throws IOException {
        for (AnnotatedTrack track : annotations.tracks()) {
            visitTrack(track, startRow(track), consumer);
        }
        for (Detection detection : annotations.detections()) {
            Instance instance = detection.instance();
            Map<String, Object> cells =
                    startRow(AnnotatedTrack.of(instance.video(), instance.label(), instance.track()));
            cells.put(CsvLayout.SOURCE, CsvLayout.PREDICTED);
            for (int i = 0; i < instance.tube().length(); i++) {
                putBox(cells, instance.tube(), i, detection.scores()[i]);
                consumer.accept(cells);
            }
        }
        for (AnnotatedTrack track : annotations.rejections()) {
            Map<String, Object> cells = startRow(track);
            cells.put(CsvLayout.STATUS, CsvLayout.REJECTED);
            visitTrack(track, cells, consumer);
        }
        for (ReviewedRange range : annotations.reviewedRanges()) {
            Map<String, Object> cells = new HashMap<>(getVideoCells(range.video()));
            cells.put(CsvLayout.STATUS, range.status() == ReviewedRange.Status.EMPTY ? "empty" : "reviewed");
            range.label().ifPresent(label -> cells.put("label", label));
            range.frames().ifPresent(frames -> putRange(cells, range.video(), frames));
            consumer.accept(cells);
        }
        for (String label : annotations.getUnusedClasses()) {
            consumer.accept(Map.of("label", label));
        }
    }

    /** A time range is written on the rows of its boxes and points, so that every row of a plain track has a frame. */
    private void visitTrack(AnnotatedTrack track, Map<String, Object> trackCells, RowConsumer consumer)
            throws IOException {
        boolean isImplied = track.extent().equals(track.getImpliedExtent());
        List<FrameInterval> extent = isImplied ? List.of() : track.extent();
        Set<FrameInterval> unwrittenRanges = new LinkedHashSet<>(extent);
        IntFunction<Map<String, Object>> startShapeRow = frame -> {
            Map<String, Object> cells = new HashMap<>(trackCells);
            FrameInterval.findContaining(extent, frame).ifPresent(range -> {
                putRange(cells, track.video(), range);
                unwrittenRanges.remove(range);
            });
            return cells;
        };
        if (track.boxes().isPresent()) {
            TrackBoxes boxes = track.boxes().get();
            for (int i = 0; i < boxes.getTube().length(); i++) {
                Map<String, Object> cells = startShapeRow.apply(boxes.getTube().frame(i));
                putBox(cells, boxes.getTube(), i, boxes.getScore(i));
                cells.put(CsvLayout.SOURCE, NameLookup.toExternalName(boxes.getSource(i)));
                consumer.accept(cells);
            }
        }
        for (FramePoint click : track.points()) {
            Map<String, Object> cells = startShapeRow.apply(click.frame());
            cells.put("frame", click.frame());
            putAll(cells, CsvLayout.POINT, click.point().x(), click.point().y());
            consumer.accept(cells);
        }
        for (FrameInterval range : unwrittenRanges) {
            putRange(trackCells, track.video(), range);
            consumer.accept(trackCells);
        }
    }

    private Map<String, Object> startRow(AnnotatedTrack track) {
        Map<String, Object> cells = new HashMap<>(getVideoCells(track.video()));
        cells.put("label", track.label());
        cells.put("track", track.id());
        track.actor().ifPresent(actor -> putAll(cells, CsvLayout.ACTOR, actor.id(), actor.label()));
        return cells;
    }

    private Map<String, Object> getVideoCells(String video) {
        return videoCells.computeIfAbsent(video, _ -> {
            Map<String, Object> cells = new HashMap<>(Map.of("video", video));
            VideoProperties properties = annotations.getProperties(video);
            Optional<Size> size = properties.coordinateUnit() == VideoProperties.CoordinateUnit.FRACTIONS
                    ? Optional.of(CsvVideoColumns.UNIT_SIZE)
                    : properties.size().filter(_ -> provider.findSize(video).isEmpty());
            size.ifPresent(known -> putAll(cells, CsvLayout.VIDEO_SIZE, known.width(), known.height()));
            if (provider.findFrameCount(video).isEmpty()) {
                properties.frameCount().ifPresent(count -> cells.put(CsvLayout.VIDEO_FRAMES, count));
                properties.frameRate().ifPresent(rate -> cells.put(CsvLayout.VIDEO_FRAME_RATE, rate));
            }
            if (!videosInSeconds.contains(video)) {
                properties.clockRate().ifPresent(rate -> cells.put(CsvLayout.CLOCK_RATE, rate));
            }
            return cells;
        });
    }

    private void putRange(Map<String, Object> cells, String video, FrameInterval range) {
        if (videosInSeconds.contains(video)) {
            double rate = VideoProperties.MILLISECOND_CLOCK_RATE;
            putAll(cells, CsvLayout.SECONDS_RANGE, range.first() / rate, (range.last() + 1) / rate);
        } else {
            putAll(cells, CsvLayout.FRAME_RANGE, range.first(), range.last());
        }
    }

    private static void putBox(Map<String, Object> cells, Tube tube, int index, double score) {
        Box box = tube.box(index);
        cells.put("frame", tube.frame(index));
        cells.put(CsvLayout.SCORE, score);
        putAll(cells, CsvLayout.CORNERS, box.x1(), box.y1(), box.x2(), box.y2());
    }

    private static void putAll(Map<String, Object> cells, List<String> columns, Object... values) {
        for (int i = 0; i < values.length; i++) {
            cells.put(columns.get(i), values[i]);
        }
    }
}
