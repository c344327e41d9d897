package org.fewclicks.study.pointsupervision;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.PointLabeled;
import org.fewclicks.video.Video;

/**
 * The mean position and duration of an action's training points, over its instances.
 *
 * @param x Equation 6, as a fraction of the frame's width, as {@code y} is of its height
 * @param extent F of Equation 12: the span of the points, as a fraction of the video's length
 */
record ActionPrior(double x, double y, double extent, int instanceCount) {
    static Map<String, ActionPrior> computeByLabel(List<PointLabeled> videos) {
        Map<String, ActionPrior> priors = new HashMap<>();
        for (PointLabeled video : videos) {
            for (PointInstance instance : video.instances()) {
                priors.merge(
                        instance.label(),
                        of(instance.points(), video.candidates().video()),
                        ActionPrior::merge);
            }
        }
        return priors;
    }

    Point toVideoCoordinates(Video video) {
        return new Point(x * video.size().width(), y * video.size().height());
    }

    private static ActionPrior of(List<FramePoint> points, Video video) {
        double x = points.stream()
                        .mapToDouble(framePoint -> framePoint.point().x())
                        .sum()
                / points.size();
        double y = points.stream()
                        .mapToDouble(framePoint -> framePoint.point().y())
                        .sum()
                / points.size();
        double span = points.getLast().frame() - points.get(0).frame() + 1.0;
        return new ActionPrior(x / video.size().width(), y / video.size().height(), span / video.frameCount(), 1);
    }

    private ActionPrior merge(ActionPrior other) {
        double fraction = (double) other.instanceCount / (instanceCount + other.instanceCount);
        return new ActionPrior(
                x + fraction * (other.x - x),
                y + fraction * (other.y - y),
                extent + fraction * (other.extent - extent),
                instanceCount + other.instanceCount);
    }
}
