package org.fewclicks.proposals;

import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/** The overlap between a proposal and points (Mettes and Snoek, IJCV 2019, Section 3.1). */
public final class PointOverlap {
    private PointOverlap() {}

    /** Equation 3: O = M - S. */
    public static double computeOverlap(Tube proposal, List<FramePoint> points, Video video) {
        return computeCenterMatch(proposal, points) - computeSizePenalty(proposal, video);
    }

    /** Equation 3 with M scaled by {@link #computeTemporalPrecision}, so that an overlong proposal scores less. */
    public static double computeSpatioTemporal(Tube proposal, List<FramePoint> points, Video video) {
        return computeCenterMatch(proposal, points) * computeTemporalPrecision(proposal, points)
                - computeSizePenalty(proposal, video);
    }

    /**
     * The fraction of the proposal's frames that can belong to the instance: those less than one mean interval before
     * its first point or after its last. A single point gives no interval and so no bound, and the result is 1.
     */
    public static double computeTemporalPrecision(Tube proposal, List<FramePoint> points) {
        if (points.size() < 2) {
            return 1;
        }
        int first = points.getFirst().frame();
        int last = points.getLast().frame();
        int interval = Math.ceilDiv(last - first, points.size() - 1);
        long insideCount = IntStream.range(0, proposal.length())
                .map(proposal::frame)
                .filter(frame -> frame > first - interval && frame < last + interval)
                .count();
        return (double) insideCount / proposal.length();
    }

    /** Equation 1: M. A point on a frame that the proposal does not cover scores zero. */
    public static double computeCenterMatch(Tube proposal, List<FramePoint> points) {
        double sum = 0;
        for (FramePoint point : points) {
            int index = proposal.indexOf(point.frame());
            sum += index < 0 ? 0 : computeCenterMatch(proposal.box(index), point.point());
        }
        return points.isEmpty() ? 0 : sum / points.size();
    }

    /** One term of Equation 1. As in the formula, and unlike in the prose, the farthest edge center sets the scale. */
    public static double computeCenterMatch(Box box, Point point) {
        double farthestEdge = Math.max(box.width(), box.height()) / 2;
        return box.contains(point) && farthestEdge > 0
                ? Math.max(0, 1 - point.distanceTo(box.center()) / farthestEdge)
                : 0;
    }

    /** Equation 2: S. */
    public static double computeSizePenalty(Tube proposal, Video video) {
        double volumeFraction =
                proposal.volume() / ((double) video.frameCount() * video.size().area());
        return volumeFraction * volumeFraction;
    }
}
