package org.fewclicks.annotation.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.GroundTruth;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FrameInterval;

/** Reads a benchmark's ground truth and its list of test videos. */
public final class GroundTruthReader {
    /** UCF101 tests on groups 1 to 7 in its first split, the only one that UCF101-24 uses. */
    private static final Pattern UCF101_TEST_VIDEO = Pattern.compile("_g0[1-7]_c\\d+$");

    private GroundTruthReader() {}

    /** Returns validated truth in which every track has boxes. */
    public static GroundTruth read(TruthFile truthFile, Consumer<String> warnings) {
        Path file = truthFile.getPath();
        AnnotationFormat format = truthFile.getFormat();
        VideoMetadataProvider provider = truthFile.getProvider();
        AnnotationSet truth;
        List<Instance> ignoredRegions = List.of();
        if (format instanceof BenchmarkFormat benchmark) {
            truth = LabelFiles.read(file, new FormatAdapter(format, benchmark::readTruth), provider);
            ignoredRegions = LabelFiles.read(file, new FormatAdapter(format, benchmark::readIgnoredRegions), provider)
                    .getBoxes();
        } else {
            truth = truthFile.getLabels();
        }
        truth.warnings().forEach(warnings);
        if (format.equals(AnnotationFormats.CSV) && truth.tracks().isEmpty()) {
            truth = truth.withTracks(truth.detections().stream()
                    .map(detection -> AnnotatedTrack.fromSparseBoxes(detection.instance()))
                    .toList());
        }
        requireBoxes(file, truth);
        if (format.equals(AnnotationFormats.AVA)) {
            truth = truth.withReviewedRanges(truth.reviewedRanges().stream()
                    .map(GroundTruthReader::toKeyframe)
                    .toList());
        }
        if (format.equals(AnnotationFormats.UCF101_24)) {
            Map<Boolean, List<String>> videos = truth.getFrameCounts().keySet().stream()
                    .collect(Collectors.partitioningBy(UCF101_TEST_VIDEO.asPredicate()));
            truth = truth.withSplits(List.of(new AnnotationSet.Split(
                    videos.getOrDefault(false, List.of()), videos.getOrDefault(true, List.of()))));
        }
        return new GroundTruth(truth.withDetections(List.of()), ignoredRegions);
    }

    /** Reads one video on each line, with or without directory and extension, and resolves it among {@code knownVideos}. */
    public static Set<String> readVideoList(Path file, Set<String> knownVideos) {
        VideoNameResolver names = new VideoNameResolver(knownVideos);
        Set<String> videos = new LinkedHashSet<>();
        try (BufferedReader reader = CsvHeader.openReader(file)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                String name = line.strip();
                if (!name.isEmpty()) {
                    videos.add(knownVideos.contains(name) ? name : names.resolve(file, name));
                }
            }
        } catch (IOException exception) {
            throw CsvCursor.createReadError(file, exception);
        }
        return videos;
    }

    private static void requireBoxes(Path file, AnnotationSet truth) {
        if (truth.getBoxes().isEmpty()) {
            throw new BadInputException(
                    file, "has no labeled boxes to score against; clicks and time ranges allow only the event metrics");
        }
        for (AnnotatedTrack track : truth.tracks()) {
            if (track.boxes().isEmpty()) {
                throw new BadInputException(
                        file,
                        track.describe() + " has no box, so a correct detection of it would count as false; give it"
                                + " boxes, or remove such tracks with convert --only boxes");
            }
        }
    }

    /** A second without actions becomes a range of frames, of which only the first is the keyframe. */
    private static ReviewedRange toKeyframe(ReviewedRange range) {
        return new ReviewedRange(
                range.video(),
                range.frames().map(frames -> new FrameInterval(frames.first(), frames.first())),
                range.label(),
                range.status());
    }
}
