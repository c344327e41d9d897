package org.fewclicks.proposals;

import java.util.Arrays;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.fewclicks.trajectories.Trajectory;

/** Per-frame statistics of a cluster's trajectory points: minimum, maximum, and first and second moments. */
final class ClusterBounds {
    /** Factor on the vertical half-extent: actors are upright, and static legs yield few trajectories. */
    private static final double VERTICAL_FACTOR = 1.5;

    private FrameMoments[] frameMoments = new FrameMoments[0];
    private int firstFrame;

    void add(Trajectory trajectory) {
        ensureFrames(trajectory.start(), trajectory.getStepCount() + 1);
        for (int step = 0; step <= trajectory.getStepCount(); step++) {
            FrameMoments moments = frameMoments[trajectory.start() + step - firstFrame];
            moments.count++;
            moments.x.add(trajectory.x(step));
            moments.y.add(trajectory.y(step));
        }
    }

    void add(ClusterBounds other) {
        ensureFrames(other.firstFrame, other.frameMoments.length);
        for (int i = 0; i < other.frameMoments.length; i++) {
            FrameMoments moments = frameMoments[other.firstFrame + i - firstFrame];
            moments.count += other.frameMoments[i].count;
            moments.x.add(other.frameMoments[i].x);
            moments.y.add(other.frameMoments[i].y);
        }
    }

    /**
     * A tube with a box on each frame that has points.
     *
     * @param deviations maximum horizontal distance of a box edge from the mean, in standard deviations
     * @param radius radius in frames of a triangular smoothing window, which is also weighted by point count
     */
    Tube toTube(double deviations, int radius) {
        Box[] boxes = new Box[frameMoments.length];
        Arrays.setAll(boxes, i -> frameMoments[i].toBox(deviations));
        Tube.Builder tube = new Tube.Builder();
        for (int i = 0; i < frameMoments.length; i++) {
            if (frameMoments[i].count > 0) {
                tube.add(firstFrame + i, smoothBox(boxes, i, radius));
            }
        }
        return tube.build();
    }

    private Box smoothBox(Box[] boxes, int centerIndex, int radius) {
        double x1 = 0, y1 = 0, x2 = 0, y2 = 0, total = 0;
        for (int i = Math.max(0, centerIndex - radius);
                i < Math.min(frameMoments.length, centerIndex + radius + 1);
                i++) {
            double weight = frameMoments[i].count * (radius + 1.0 - Math.abs(i - centerIndex));
            if (weight > 0) {
                x1 += weight * boxes[i].x1();
                y1 += weight * boxes[i].y1();
                x2 += weight * boxes[i].x2();
                y2 += weight * boxes[i].y2();
                total += weight;
            }
        }
        return new Box(x1 / total, y1 / total, x2 / total, y2 / total);
    }

    private void ensureFrames(int start, int frameCount) {
        firstFrame = frameMoments.length == 0 ? start : firstFrame;
        int from = Math.min(firstFrame, start);
        int to = Math.max(firstFrame + frameMoments.length, start + frameCount);
        if (to - from > frameMoments.length) {
            FrameMoments[] previous = frameMoments;
            int shift = firstFrame - from;
            frameMoments = new FrameMoments[to - from];
            Arrays.setAll(
                    frameMoments,
                    i -> i >= shift && i - shift < previous.length ? previous[i - shift] : new FrameMoments());
            firstFrame = from;
        }
    }

    private static final class FrameMoments {
        final RunningMoments x = new RunningMoments();
        final RunningMoments y = new RunningMoments();
        int count;

        Box toBox(double deviations) {
            double halfWidth = deviations * x.computeStandardDeviation(count);
            double halfHeight = VERTICAL_FACTOR * deviations * y.computeStandardDeviation(count);
            return new Box(
                    Math.max(x.min, x.sum / count - halfWidth),
                    Math.max(y.min, y.sum / count - halfHeight),
                    Math.min(x.max, x.sum / count + halfWidth),
                    Math.min(y.max, y.sum / count + halfHeight));
        }
    }

    private static final class RunningMoments {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        double sum;
        double sumOfSquares;

        void add(double value) {
            min = value < min ? value : min;
            max = value > max ? value : max;
            sum += value;
            sumOfSquares += value * value;
        }

        void add(RunningMoments other) {
            min = Math.min(min, other.min);
            max = Math.max(max, other.max);
            sum += other.sum;
            sumOfSquares += other.sumOfSquares;
        }

        double computeStandardDeviation(int count) {
            return Math.sqrt(Math.max(0, sumOfSquares / count - sum * sum / count / count));
        }
    }
}
