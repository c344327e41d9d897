package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.labeling.propagation.BoxPropagator;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.video.Shots;
import org.fewclicks.video.VideoChunk;

/**
 * All annotations of one action instance.
 *
 * @param points in frame order; the box centers if it has boxes, and none if it has only an {@code extent}
 * @param boxes on each frame from the first box to the last
 * @param extent the frames on which the action takes place, if they are known
 */
public record WeakAnnotation(
        String label, List<FramePoint> points, Optional<Tube> boxes, Optional<FrameInterval> extent) {
    /** Clicks or sparse boxes of one track that are further apart are separate instances. */
    private static final double MAX_SPARSE_GAP_SECONDS = 4.8;

    /** A longer gap in dense boxes separates two instances. */
    private static final double MAX_DENSE_GAP_SECONDS = 0.8;

    /** Boxes are dense only if at least this many directly follow another. */
    private static final int MIN_ADJACENT_BOX_COUNT = 8;

    public static WeakAnnotation of(PointInstance clicks) {
        return new WeakAnnotation(clicks.label(), clicks.points(), Optional.empty(), Optional.empty());
    }

    /** An instance with {@code boxes}, with which it starts and ends if {@code isComplete}. */
    public static WeakAnnotation of(String label, Tube boxes, boolean isComplete) {
        return new WeakAnnotation(
                label,
                PointSampler.extractCenters(boxes),
                Optional.of(boxes),
                Optional.of(FrameInterval.of(boxes)).filter(_ -> isComplete));
    }

    /**
     * Splits the boxes of one track into instances at long gaps, and sparse ones also at shot boundaries. Dense boxes
     * give the extent of each instance, and sparse boxes do not.
     *
     * @param flow the optical flow of the video, along which sparse boxes are propagated
     */
    public static List<WeakAnnotation> of(String label, Tube boxes, FlowCache flow, Shots shots) {
        long adjacentCount = IntStream.range(1, boxes.length())
                .filter(i -> boxes.frame(i) == boxes.frame(i - 1) + 1)
                .count();
        boolean isDense = adjacentCount >= MIN_ADJACENT_BOX_COUNT && 2 * adjacentCount > boxes.length();
        double frameRate = flow.getVideo().readFrameRate();
        List<WeakAnnotation> annotations = new ArrayList<>();
        Tube.Builder segment = new Tube.Builder();
        for (int i = 0; i < boxes.length(); i++) {
            segment.add(boxes.frame(i), boxes.box(i));
            if (i + 1 == boxes.length()
                    || (isDense
                            ? boxes.frame(i + 1) - boxes.frame(i) > MAX_DENSE_GAP_SECONDS * frameRate
                            : separatesInstances(boxes.frame(i), boxes.frame(i + 1), frameRate, shots))) {
                annotations.add(of(label, fillGaps(segment.build(), flow), isDense));
                segment = new Tube.Builder();
            }
        }
        return annotations;
    }

    /** Splits the clicks of one track into instances at long gaps and at shot boundaries. */
    public static List<WeakAnnotation> of(PointInstance clicks, double frameRate, Shots shots) {
        List<List<FramePoint>> groups = new ArrayList<>();
        for (FramePoint click : clicks.points()) {
            if (groups.isEmpty()
                    || separatesInstances(groups.getLast().getLast().frame(), click.frame(), frameRate, shots)) {
                groups.add(new ArrayList<>());
            }
            groups.getLast().add(click);
        }
        return groups.stream()
                .map(points -> new WeakAnnotation(clicks.label(), points, Optional.empty(), Optional.empty()))
                .toList();
    }

    private static boolean separatesInstances(int frame, int nextFrame, double frameRate, Shots shots) {
        return nextFrame - frame > MAX_SPARSE_GAP_SECONDS * frameRate
                || !shots.findShot(frame).contains(nextFrame);
    }

    /** Never propagates beyond the first or last box, since the result's frame range counts as annotated. */
    public static Tube fillGaps(Tube boxes, FlowCache flow) {
        return boxes.last() - boxes.first() < boxes.length()
                ? boxes
                : BoxPropagator.propagate(flow, boxes, boxes.first(), boxes.last())
                        .tube();
    }

    /** Whether it has a box on every frame of a known extent. */
    public boolean hasCompleteBoxes() {
        return extent.isPresent() && extent.equals(boxes.map(FrameInterval::of));
    }

    public WeakAnnotation withExtent(FrameInterval frames) {
        return new WeakAnnotation(label, points, boxes, Optional.of(frames));
    }

    /** The frames on which the action is known to be in progress: its extent, or else from its first point to its last. */
    public FrameInterval getKnownFrames() {
        return extent.orElseGet(() ->
                new FrameInterval(points.getFirst().frame(), points.getLast().frame()));
    }

    /** From 0 to 1, over the annotated frames of {@code tube}: IoU for boxes, Mettes and Snoek's Equation 1 for points. */
    double computeMatchScore(Tube tube) {
        return boxes.map(annotated -> annotated.computeSpatialIou(tube))
                .orElseGet(() -> PointOverlap.computeCenterMatch(
                        tube,
                        points.stream()
                                .filter(point -> tube.indexOf(point.frame()) >= 0)
                                .toList()));
    }

    /** The part within {@code chunk}, in chunk coordinates. Empty if none of its points, or else of its extent, is. */
    Optional<WeakAnnotation> restrictToChunk(VideoChunk chunk) {
        FrameInterval sourceFrames = chunk.getSourceFrames();
        NavigableMap<Integer, FramePoint> chunkPoints = new TreeMap<>();
        for (FramePoint point : points) {
            if (sourceFrames.contains(point.frame())) {
                chunkPoints.computeIfAbsent(
                        chunk.toChunkFrame(point.frame()),
                        frame -> new FramePoint(frame, chunk.toChunkCoordinates(point.point())));
            }
        }
        if (points.isEmpty() ? !sourceFrames.contains(getKnownFrames().getMiddleFrame()) : chunkPoints.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new WeakAnnotation(
                label,
                List.copyOf(chunkPoints.values()),
                boxes.map(tube -> Tube.generate(
                        chunkPoints.firstKey(),
                        chunkPoints.lastKey(),
                        frame -> chunk.toChunkCoordinates(tube.interpolateBox(chunk.toVideoFrame(frame))))),
                extent.map(sourceFrames::intersect)
                        .map(frames -> new FrameInterval(
                                chunk.toChunkFrame(frames.first()), chunk.toChunkFrame(frames.last())))));
    }
}
