package org.fewclicks.annotation.format;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.SparseTracks;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/** What the writers of training formats share. In these formats, the absence of a box means background. */
final class TrainingExports {
    /** The box at {@code index} of {@code track}. */
    record BoxReference(AnnotatedTrack track, int index) {
        TrackBoxes getBoxes() {
            return track.boxes().orElseThrow();
        }

        Box getBox() {
            return getBoxes().getTube().box(index);
        }
    }

    private TrainingExports() {}

    /** Returns the declared classes, then the others in alphabetical order, so that the order of rows has no effect. */
    static List<String> listClasses(AnnotationSet annotations) {
        return Stream.concat(
                        annotations.classes().stream(),
                        annotations.getUsedClasses().stream().sorted())
                .distinct()
                .toList();
    }

    /** Returns the tracks, followed by the detections as tracks. */
    static List<AnnotatedTrack> listTracks(AnnotationSet annotations) {
        return Stream.concat(
                        annotations.tracks().stream(),
                        annotations.detections().stream().map(AnnotatedTrack::fromDetection))
                .toList();
    }

    static boolean hasModelLabeledBoxes(AnnotationSet annotations) {
        return annotations.tracks().stream()
                .anyMatch(track -> track.boxes().orElseThrow().hasSource(BoxSource.FILLED));
    }

    static Size requireSize(Path file, String video, VideoMetadataProvider provider) {
        return provider.findSize(video)
                .orElseThrow(() -> new BadInputException(
                        file,
                        "needs the frame size of video '" + video + "'; give --videos DIR or --size WIDTHxHEIGHT"));
    }

    static void checkFramesExist(Path file, AnnotatedTrack track, VideoMetadataProvider provider) {
        int lastFrame = track.boxes().orElseThrow().getTube().last();
        int frameCount = provider.findFrameCount(track.video()).orElse(Integer.MAX_VALUE);
        if (lastFrame >= frameCount) {
            throw new BadInputException(
                    file,
                    track.describe() + " has a box on frame " + lastFrame + ", but the video has " + frameCount
                            + " frames");
        }
    }

    static BadInputException createSparseTrackError(Path file, AnnotatedTrack track) {
        return new BadInputException(
                file,
                track.describe() + " has boxes on only some frames, and this format would turn the others into"
                        + " background; run fill first");
    }

    /** Groups the boxes by video and frame. Fails if a track is active, but has no box, on one of those frames. */
    static Map<String, NavigableMap<Integer, List<BoxReference>>> groupByFrame(
            Path file, List<AnnotatedTrack> tracks, VideoMetadataProvider provider) {
        Map<String, NavigableMap<Integer, List<BoxReference>>> videos = new LinkedHashMap<>();
        for (AnnotatedTrack track : tracks) {
            checkFramesExist(file, track, provider);
            var frames = videos.computeIfAbsent(track.video(), _ -> new TreeMap<>());
            Tube tube = track.boxes().orElseThrow().getTube();
            for (int i = 0; i < tube.length(); i++) {
                frames.computeIfAbsent(tube.frame(i), _ -> new ArrayList<>(1)).add(new BoxReference(track, i));
            }
        }
        for (AnnotatedTrack track : tracks) {
            Tube tube = track.boxes().orElseThrow().getTube();
            NavigableSet<Integer> frames =
                    Objects.requireNonNull(videos.get(track.video())).navigableKeySet();
            if (SparseTracks.findActiveIntervals(track).stream()
                    .flatMap(interval -> frames.subSet(interval.first(), true, interval.last(), true).stream())
                    .anyMatch(frame -> tube.indexOf(frame) < 0)) {
                throw createSparseTrackError(file, track);
            }
        }
        return videos;
    }

    /** Converts {@code box} to fractions of {@code size}, clipped to the range from 0 to 1. */
    static Box toFractions(Box box, Size size, WarningCollector warnings) {
        Box fractions = new Box(
                box.x1() / size.width(), box.y1() / size.height(), box.x2() / size.width(), box.y2() / size.height());
        if (Math.min(fractions.x1(), fractions.y1()) < 0 || Math.max(fractions.x2(), fractions.y2()) > 1) {
            warnings.add("boxes clipped to the frame");
        }
        return new Box(
                Math.clamp(fractions.x1(), 0, 1),
                Math.clamp(fractions.y1(), 0, 1),
                Math.clamp(fractions.x2(), 0, 1),
                Math.clamp(fractions.y2(), 0, 1));
    }

    /** Formats numbers without exponent or trailing zeros, so that they are parsed back exactly. */
    static String joinNumbers(String separator, double... numbers) {
        return Arrays.stream(numbers)
                .mapToObj(number ->
                        BigDecimal.valueOf(number).stripTrailingZeros().toPlainString())
                .collect(Collectors.joining(separator));
    }
}
