package org.fewclicks.detection;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;

/** Gives an instance that has only a time range a point, where the most motion is in the middle of that range. */
final class MotionLocator {
    private static final double RADIUS_SECONDS = 0.3;

    /** The bandwidth of the density estimate, as a fraction of the frame's shorter side at zoom 1. */
    private static final double BANDWIDTH = 0.15;

    private static final int MAX_POINT_COUNT = 400;

    private MotionLocator() {}

    /** Returns {@code annotation} itself if it has points, and nothing if there is no motion. */
    static Optional<WeakAnnotation> locateInstance(WeakAnnotation annotation, ChunkContext context) {
        if (!annotation.points().isEmpty()) {
            return Optional.of(annotation);
        }
        int frame = annotation.getKnownFrames().getMiddleFrame();
        int radius = context.getChunk().toFrameCount(RADIUS_SECONDS);
        List<Point> points = EvenSampler.selectEvenly(
                context.getSalientTrajectories().stream()
                        .filter(trajectory ->
                                Math.abs(trajectory.start() + trajectory.getMiddleStep() - frame) <= radius)
                        .map(trajectory -> new Point(
                                trajectory.x(trajectory.getMiddleStep()), trajectory.y(trajectory.getMiddleStep())))
                        .toList(),
                MAX_POINT_COUNT);
        Size size = context.getVideo().size();
        double bandwidth = BANDWIDTH
                * Math.min(size.width(), size.height())
                / context.getChunk().source().zoom();
        return points.stream()
                .max(Comparator.comparingDouble(center -> points.stream()
                        .mapToDouble(point -> Math.exp(-Math.pow(point.distanceTo(center) / bandwidth, 2) / 2))
                        .sum()))
                .map(mode -> new WeakAnnotation(
                        annotation.label(),
                        List.of(new FramePoint(frame, mode)),
                        Optional.empty(),
                        annotation.extent()));
    }
}
