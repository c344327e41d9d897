package org.fewclicks.annotation.format;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;
import org.fewclicks.geometry.FrameInterval;

/** Reads and writes the CSV file of {@code detect --events}, and reads the other inputs of an event evaluation. */
public final class EventFiles {
    private static final List<String> REQUIRED_COLUMNS = List.of("video", "label", "start_frame", "end_frame", "score");

    private EventFiles() {}

    /** Whether {@code file} is a table of scored time ranges without boxes. */
    public static boolean holdsEvents(Path file) {
        if (!Files.isRegularFile(file)
                || !AnnotationFormats.detect(file).equals(AnnotationFormats.CSV)
                || CsvHeader.isBlank(file)) {
            return false;
        }
        List<String> columns = CsvCursor.readHeader(file, CsvLayout.ALL_COLUMNS);
        return !columns.contains("x1") && columns.containsAll(List.of("start_frame", "score"));
    }

    /** The labels of {@code truth}, in pixels and frames. */
    public static AnnotationSet readTruth(TruthFile truth, Consumer<String> warnings) {
        Path file = truth.getPath();
        AnnotationSet labels = truth.getLabels();
        labels.warnings().forEach(warning -> warnings.accept(file + ": " + warning));
        if (labels.tracks().isEmpty() && labels.reviewedRanges().isEmpty()) {
            throw new BadInputException(file, "has no labels to score against");
        }
        return EvaluationFiles.requirePixelsAndFrames(file, labels.withDetections(List.of()));
    }

    /** The rows of a file of events, or else each tube of a file of detections. */
    public static List<Event> readAny(
            Path file, Path truthFile, VideoMetadataProvider provider, Consumer<String> warnings) {
        if (holdsEvents(file)) {
            return read(file, provider);
        }
        AnnotationSet detected = EvaluationFiles.readDetections(
                file,
                new TruthReference(truthFile, OptionalInt.empty()),
                provider,
                warning -> warnings.accept(file + ": " + warning));
        return EvaluationFiles.requirePixelsAndFrames(file, detected).detections().stream()
                .map(Event::of)
                .toList();
    }

    private static List<Event> read(Path file, VideoMetadataProvider provider) {
        List<Event> events = new ArrayList<>();
        try (CsvCursor table = CsvCursor.open(file, REQUIRED_COLUMNS)) {
            int[] columns =
                    REQUIRED_COLUMNS.stream().mapToInt(table::findColumn).toArray();
            int trackColumn = table.findColumn("track");
            LabelSpellingCheck spellingCheck = new LabelSpellingCheck(file);
            while (table.next()) {
                int first = table.getNonNegativeInt(columns[2]);
                int last = table.getNonNegativeInt(columns[3]);
                if (last < first) {
                    throw table.createError("end_frame (" + last + ") is less than start_frame (" + first + ")");
                }
                String label = table.getName(columns[1]);
                spellingCheck.checkLabel(label, table.getLineNumber());
                events.add(new Event(
                        provider.resolveName(table.getName(columns[0])),
                        label,
                        table.getText(trackColumn),
                        new FrameInterval(first, last),
                        table.getNumber(columns[4]),
                        Optional.empty()));
            }
        }
        return events;
    }

    /** Writes a row per event. Its {@code end_seconds} is when its last frame ends, by the timeline of its video. */
    public static void write(Path file, List<Event> events, Function<String, FrameTimeline> timelines) {
        CsvFileWriter.write(file, FileKind.EVENT_COLUMNS, table -> {
            for (Event event : events) {
                FrameTimeline timeline = timelines.apply(event.video());
                FrameInterval frames = event.frames();
                table.writeText(event.video(), event.label(), event.track())
                        .writeNumbers(frames.first(), frames.last())
                        .writeRounded(
                                timeline.getStartSeconds(frames.first()), timeline.getStartSeconds(frames.last() + 1))
                        .writeNumbers(event.score())
                        .endRow();
            }
        });
    }
}
