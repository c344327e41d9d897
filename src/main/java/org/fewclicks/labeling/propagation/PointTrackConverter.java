package org.fewclicks.labeling.propagation;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;

/** Converts the clicks of a track into keyframe boxes. */
final class PointTrackConverter {
    /** The radius, in clicks, of the median filter that removes noise from the estimated box sizes. */
    private static final int MEDIAN_RADIUS = 8;

    private PointTrackConverter() {}

    /** Estimates a box for each click of a track that has no boxes. */
    static Tube estimateBoxes(FlowCache flow, List<FramePoint> clicks) {
        List<Box> estimates = clicks.stream()
                .map(click -> PointToBoxEstimator.estimateBox(flow, click))
                .toList();
        Tube.Builder tube = new Tube.Builder();
        for (int i = 0; i < clicks.size(); i++) {
            List<Box> window =
                    estimates.subList(Math.max(0, i - MEDIAN_RADIUS), Math.min(clicks.size(), i + MEDIAN_RADIUS + 1));
            Box box = PointToBoxEstimator.createCenteredBox(
                    clicks.get(i).point(), computeMedian(window, Box::width), computeMedian(window, Box::height));
            tube.add(clicks.get(i).frame(), clampToFrame(flow, box));
        }
        return tube.build();
    }

    /**
     * Returns {@code keyframes} plus, for each click outside the box propagated from them, that box recentered on the
     * click.
     */
    static Tube correctWithClicks(FlowCache flow, Tube keyframes, List<FramePoint> clicks) {
        int first = Math.min(keyframes.first(), clicks.get(0).frame());
        int last = Math.max(keyframes.last(), clicks.getLast().frame());
        Tube propagated = BoxPropagator.propagate(flow, keyframes, first, last).tube();
        Map<Integer, Point> clicksByFrame =
                clicks.stream().collect(Collectors.toMap(FramePoint::frame, FramePoint::point));
        Tube.Builder tube = new Tube.Builder();
        for (int frame = first; frame <= last; frame++) {
            Box box = propagated.box(frame - first);
            Point click = clicksByFrame.get(frame);
            if (keyframes.indexOf(frame) >= 0) {
                tube.add(frame, box);
            } else if (click != null && !box.contains(click)) {
                tube.add(
                        frame,
                        clampToFrame(flow, PointToBoxEstimator.createCenteredBox(click, box.width(), box.height())));
            }
        }
        return tube.build();
    }

    private static Box clampToFrame(FlowCache flow, Box box) {
        return BoxEdge.createBox(
                edge -> edge.clampToFrame(flow.getVideo().size().toBox(), edge.getCoordinate(box)));
    }

    private static double computeMedian(List<Box> boxes, ToDoubleFunction<Box> dimension) {
        double[] sorted = boxes.stream().mapToDouble(dimension).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
