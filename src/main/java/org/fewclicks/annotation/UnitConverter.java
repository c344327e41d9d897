package org.fewclicks.annotation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;

/** Converts the annotations of one video to other coordinates or to another time base. */
public final class UnitConverter {
    private record SourcedBox(Box box, BoxSource source, double score) {}

    private UnitConverter() {}

    public static AnnotationSet scale(AnnotationSet annotations, double scaleX, double scaleY) {
        return mapTracks(
                annotations,
                track -> track.withBoxes(track.boxes()
                                .map(boxes -> boxes.map(box -> new Box(
                                        scale(box.x1(), scaleX),
                                        scale(box.y1(), scaleY),
                                        scale(box.x2(), scaleX),
                                        scale(box.y2(), scaleY)))))
                        .withPoints(track.points().stream()
                                .map(click -> new FramePoint(
                                        click.frame(),
                                        new Point(
                                                scale(click.point().x(), scaleX),
                                                scale(click.point().y(), scaleY))))
                                .toList()));
    }

    /** Replaces the ticks of a clock with {@code clockRate} ticks per second by frames of {@code timeline}. */
    static AnnotationSet resample(AnnotationSet annotations, double clockRate, FrameTimeline timeline) {
        return mapTracks(annotations, track -> resample(track, clockRate, timeline))
                .withReviewedRanges(annotations.reviewedRanges().stream()
                        .map(range -> new ReviewedRange(
                                range.video(),
                                range.frames().map(ticks -> toFrames(ticks, clockRate, timeline)),
                                range.label(),
                                range.status()))
                        .toList());
    }

    /** Rounds to a billionth of a pixel, so that integer coordinates survive a round trip through fractions. */
    private static double scale(double coordinate, double factor) {
        return Math.rint(coordinate * factor * 1e9) / 1e9;
    }

    private static AnnotatedTrack resample(AnnotatedTrack track, double clockRate, FrameTimeline timeline) {
        IntUnaryOperator toFrame = tick -> timeline.findFrameAt(tick / clockRate);
        NavigableMap<Integer, FramePoint> points = new TreeMap<>();
        for (FramePoint click : track.points()) {
            int frame = toFrame.applyAsInt(click.frame());
            points.putIfAbsent(frame, new FramePoint(frame, click.point()));
        }
        NavigableMap<Integer, SourcedBox> boxes = new TreeMap<>();
        track.boxes().ifPresent(all -> {
            for (int i = 0; i < all.getTube().length(); i++) {
                boxes.merge(
                        toFrame.applyAsInt(all.getTube().frame(i)),
                        new SourcedBox(all.getTube().box(i), all.getSource(i), all.getScore(i)),
                        (earlier, later) ->
                                earlier.source != BoxSource.DRAWN && later.source == BoxSource.DRAWN ? later : earlier);
            }
        });
        NavigableSet<Integer> labeledTicks = track.getLabeledFrames();
        List<FrameInterval> boxRuns =
                track.boxes().map(all -> FrameInterval.findRuns(all.getTube())).orElse(List.of());
        List<FrameInterval> extent = new ArrayList<>();
        for (FrameInterval ticks : track.extent()) {
            FrameInterval frames = toFrames(ticks, clockRate, timeline);
            if (!track.isTimeRangeOnly()) {
                // A box or a point marks an instant, which the interval must still contain.
                int lastInstant = toFrame.applyAsInt(ticks.last());
                frames = new FrameInterval(
                        toFrame.applyAsInt(ticks.first()),
                        labeledTicks.contains(ticks.last()) ? lastInstant : Math.max(lastInstant, frames.last()));
            }
            extent.add(frames);
            if (FrameInterval.findContaining(boxRuns, ticks.first())
                    .filter(run -> run.contains(ticks.last()))
                    .isPresent()) {
                interpolateMissing(boxes, frames);
            }
        }
        TrackBoxes.Builder builder = new TrackBoxes.Builder();
        boxes.forEach((frame, box) -> builder.add(frame, box.box, box.source, box.score));
        return track.withBoxes(builder.build())
                .withPoints(List.copyOf(points.values()))
                .withExtent(extent);
    }

    /** An interval that had a box on every tick gets one on every frame. */
    private static void interpolateMissing(NavigableMap<Integer, SourcedBox> boxes, FrameInterval frames) {
        NavigableMap<Integer, SourcedBox> known =
                new TreeMap<>(boxes.subMap(frames.first(), true, frames.last(), true));
        known.forEach((previousFrame, previous) -> {
            Map.Entry<Integer, SourcedBox> nextEntry = known.higherEntry(previousFrame);
            int endFrame = nextEntry == null ? frames.last() + 1 : nextEntry.getKey();
            SourcedBox next = nextEntry == null ? previous : nextEntry.getValue();
            boolean filled = previous.source == BoxSource.FILLED || next.source == BoxSource.FILLED;
            for (int frame = previousFrame + 1; frame < endFrame; frame++) {
                double fraction = (double) (frame - previousFrame) / (endFrame - previousFrame);
                boxes.put(
                        frame,
                        new SourcedBox(
                                previous.box.towards(next.box, fraction),
                                filled ? BoxSource.FILLED : BoxSource.INTERPOLATED,
                                previous.score + fraction * (next.score - previous.score)));
            }
        });
    }

    private static FrameInterval toFrames(FrameInterval ticks, double clockRate, FrameTimeline timeline) {
        return timeline.findFramesBetween(ticks.first() / clockRate, (ticks.last() + 1.0) / clockRate);
    }

    private static AnnotationSet mapTracks(AnnotationSet annotations, UnaryOperator<AnnotatedTrack> transform) {
        return annotations
                .withTracks(annotations.tracks().stream().map(transform).toList())
                .withRejections(annotations.rejections().stream().map(transform).toList())
                .withDetections(annotations.detections().stream()
                        .map(detection -> transform
                                .apply(AnnotatedTrack.fromDetection(detection))
                                .toDetection()
                                .orElseThrow())
                        .toList());
    }
}
