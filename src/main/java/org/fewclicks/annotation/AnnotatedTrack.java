package org.fewclicks.annotation;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;

/**
 * Everything that was annotated of one action instance: any combination of boxes, points and time ranges.
 *
 * @param id distinguishes the instances of one label in one video
 * @param points in ascending order of frame
 * @param extent sorted, disjoint intervals during which the action takes place; empty if its start and end are unknown
 * @param actor shared by the tracks of one actor whose action changes
 */
public record AnnotatedTrack(
        String video,
        String label,
        String id,
        Optional<TrackBoxes> boxes,
        List<FramePoint> points,
        List<FrameInterval> extent,
        Optional<Actor> actor) {
    /** This many drawn boxes on consecutive frames, with no other annotation, imply the extent. */
    private static final int MIN_DENSE_BOX_COUNT = 3;

    /**
     * The person or object that performs an action.
     *
     * @param id unique within a video
     * @param label the actor's class, such as {@code person}
     */
    public record Actor(String id, String label) {}

    public AnnotatedTrack {
        points = List.copyOf(points);
        extent = extent.isEmpty() ? List.of() : FrameInterval.mergeOverlapping(extent);
    }

    /** A track without annotations, to be completed by the {@code with} methods. */
    public static AnnotatedTrack of(String video, String label, String id) {
        return new AnnotatedTrack(video, label, id, Optional.empty(), List.of(), List.of(), Optional.empty());
    }

    /** Drawn boxes of unknown extent: the action may continue between and beyond them. */
    public static AnnotatedTrack fromSparseBoxes(Instance instance) {
        return of(instance.video(), instance.label(), instance.track())
                .withBoxes(Optional.of(TrackBoxes.of(instance.tube(), BoxSource.DRAWN)));
    }

    /** Drawn boxes on exactly the frames of the action, as in a benchmark's ground truth. */
    public static AnnotatedTrack fromCompleteTube(Instance instance) {
        return fromSparseBoxes(instance).withExtent(FrameInterval.findRuns(instance.tube()));
    }

    /** The model-labeled boxes of {@code detection}, with their scores. */
    public static AnnotatedTrack fromDetection(Detection detection) {
        Instance instance = detection.instance();
        TrackBoxes.Builder boxes = new TrackBoxes.Builder();
        for (int i = 0; i < instance.tube().length(); i++) {
            boxes.add(
                    instance.tube().frame(i),
                    instance.tube().box(i),
                    BoxSource.FILLED,
                    detection.scores()[i]);
        }
        return fromCompleteTube(instance).withBoxes(boxes.build());
    }

    public static AnnotatedTrack fromPoints(PointInstance instance) {
        return of(instance.video(), instance.label(), instance.track()).withPoints(instance.points());
    }

    public AnnotatedTrack withNames(String video, String label, String id) {
        return new AnnotatedTrack(video, label, id, boxes, points, extent, actor);
    }

    public AnnotatedTrack withBoxes(Optional<TrackBoxes> boxes) {
        return new AnnotatedTrack(video, label, id, boxes, points, extent, actor);
    }

    public AnnotatedTrack withPoints(List<FramePoint> points) {
        return new AnnotatedTrack(video, label, id, boxes, points, extent, actor);
    }

    public AnnotatedTrack withExtent(List<FrameInterval> extent) {
        return new AnnotatedTrack(video, label, id, boxes, points, extent, actor);
    }

    public AnnotatedTrack withActor(Optional<Actor> actor) {
        return new AnnotatedTrack(video, label, id, boxes, points, extent, actor);
    }

    /** The part of this track within {@code frames}. */
    public AnnotatedTrack slice(FrameInterval frames) {
        return withBoxes(boxes.flatMap(all -> all.slice(frames)))
                .withPoints(points.stream()
                        .filter(click -> frames.contains(click.frame()))
                        .toList())
                .withExtent(extent.stream()
                        .filter(frames::overlaps)
                        .map(range -> new FrameInterval(
                                Math.max(range.first(), frames.first()), Math.min(range.last(), frames.last())))
                        .toList());
    }

    /** All boxes, including interpolated and model-labeled ones. */
    public Optional<Instance> toInstance() {
        return boxes.map(all -> new Instance(video, label, id, all.getTube()));
    }

    /** All boxes with their scores. */
    public Optional<Detection> toDetection() {
        return boxes.map(all -> new Detection(
                new Instance(video, label, id, all.getTube()),
                IntStream.range(0, all.getTube().length())
                        .mapToDouble(all::getScore)
                        .toArray()));
    }

    public Optional<PointInstance> toPointInstance() {
        return points.isEmpty() ? Optional.empty() : Optional.of(new PointInstance(video, label, id, points));
    }

    /** The boxes that count as labels. */
    public Optional<Tube> getDrawnBoxes() {
        return boxes.flatMap(all ->
                        all.isAllDrawn() ? Optional.of(all) : all.filter(i -> all.getSource(i) == BoxSource.DRAWN))
                .map(TrackBoxes::getTube);
    }

    /** The frames with a drawn box or a point. */
    public NavigableSet<Integer> getLabeledFrames() {
        NavigableSet<Integer> frames = new TreeSet<>();
        getDrawnBoxes().ifPresent(tube -> IntStream.range(0, tube.length()).forEach(i -> frames.add(tube.frame(i))));
        points.forEach(point -> frames.add(point.frame()));
        return frames;
    }

    /** {@link #extent} if it is stated, or else {@link #getImpliedExtent}. */
    public List<FrameInterval> getKnownExtent() {
        return extent.isEmpty() ? getImpliedExtent() : extent;
    }

    /** The extent that a plain table implies: one run of three or more labeled frames is a complete track. */
    public List<FrameInterval> getImpliedExtent() {
        NavigableSet<Integer> frames = getLabeledFrames();
        return boxes.map(TrackBoxes::isAllDrawn).orElse(true)
                        && frames.size() >= MIN_DENSE_BOX_COUNT
                        && frames.size() == frames.last() - frames.first() + 1
                ? List.of(new FrameInterval(frames.first(), frames.last()))
                : List.of();
    }

    /** The intervals of {@link #extent} that contain no drawn box and no point. */
    public List<FrameInterval> findUnlabeledRanges() {
        NavigableSet<Integer> frames = getLabeledFrames();
        return extent.stream()
                .filter(range ->
                        frames.subSet(range.first(), true, range.last(), true).isEmpty())
                .toList();
    }

    public boolean isEmpty() {
        return boxes.isEmpty() && points.isEmpty() && extent.isEmpty();
    }

    /** Whether the track consists of time ranges alone. */
    public boolean isTimeRangeOnly() {
        return boxes.isEmpty() && points.isEmpty() && !extent.isEmpty();
    }

    /** Identifies the track in a message. */
    public String describe() {
        return "'" + label + "', track '" + id + "' in video '" + video + "'";
    }
}
