package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Point;

/** Expands a labeling tool's keyframes to the box that the tool displays on each frame. */
final class KeyframeInterpolator {
    enum Visibility {
        HIDDEN,
        THIS_FRAME_ONLY,
        UNTIL_NEXT_KEYFRAME
    }

    /** The point about which a tool rotates its boxes. */
    enum Pivot {
        CENTER,
        TOP_LEFT
    }

    /**
     * @param degrees the clockwise rotation
     * @param startsRange whether a new time range starts here even if the previous frame is visible
     */
    record Keyframe(
            int frame,
            Box box,
            double degrees,
            double score,
            Visibility visibility,
            BoxSource source,
            boolean startsRange) {}

    private final ParseContext context;
    private final Pivot pivot;
    private final int frameStep;

    /** @param frameStep the tool displays every {@code frameStep}-th frame */
    KeyframeInterpolator(ParseContext context, Pivot pivot, int frameStep) {
        this.context = context;
        this.pivot = pivot;
        this.frameStep = frameStep;
    }

    /**
     * Returns {@code track} with linearly interpolated boxes, and the visible intervals as its extent.
     *
     * @param endFrame the last keyframe is held up to this frame, exclusive
     */
    AnnotatedTrack interpolate(String location, AnnotatedTrack track, List<Keyframe> unsorted, int endFrame) {
        List<Keyframe> keyframes = unsorted.stream()
                .sorted(Comparator.comparingInt(Keyframe::frame))
                .toList();
        TrackBoxes.Builder boxes = new TrackBoxes.Builder();
        List<FrameInterval> extent = new ArrayList<>();
        context.reserveBoxes(ParseContext.TUBE_COST_IN_BOXES);
        for (int i = 0; i < keyframes.size(); i++) {
            Keyframe key = keyframes.get(i);
            boolean isLast = i == keyframes.size() - 1;
            Keyframe next = isLast ? key : keyframes.get(i + 1);
            if (!isLast && next.frame == key.frame) {
                throw context.createError(location, "two shapes of one track lie on frame " + key.frame);
            }
            if (key.visibility == Visibility.HIDDEN) {
                continue;
            }
            int span = key.visibility == Visibility.THIS_FRAME_ONLY
                    ? 1
                    : Math.max(1, (isLast ? endFrame : next.frame) - key.frame);
            addBoxes(boxes, key, next, span);
            boolean continuesRange =
                    !key.startsRange && !extent.isEmpty() && extent.getLast().last() + frameStep >= key.frame;
            extent.add(new FrameInterval(
                    continuesRange ? extent.removeLast().first() : key.frame,
                    key.frame + (span - 1) / frameStep * frameStep));
        }
        if (keyframes.stream().anyMatch(key -> key.degrees != 0)) {
            context.warnings.add(
                    "dropped the rotation of tracks, whose rotated boxes became their upright bounding boxes");
        }
        return track.withBoxes(boxes.build()).withExtent(extent);
    }

    /**
     * Whether visible intervals state when an action starts and ends. An isolated keyframe does not: it is how both
     * tools hold a sparse label.
     */
    static boolean statesExtent(List<FrameInterval> visibleIntervals) {
        return visibleIntervals.stream().allMatch(interval -> interval.getFrameCount() > 1);
    }

    private void addBoxes(TrackBoxes.Builder boxes, Keyframe key, Keyframe next, int span) {
        context.reserveBoxes(span / frameStep);
        double rotation = Math.IEEEremainder(next.degrees - key.degrees, 360);
        for (int offset = 0; offset < span; offset += frameStep) {
            double fraction = (double) offset / span;
            boxes.add(
                    key.frame + offset,
                    toUprightBox(key.box.towards(next.box, fraction), key.degrees + fraction * rotation),
                    offset == 0 || key.source == BoxSource.FILLED ? key.source : BoxSource.INTERPOLATED,
                    key.score + fraction * (next.score - key.score));
        }
    }

    private Box toUprightBox(Box box, double degrees) {
        if (degrees == 0) {
            return new Box(
                    Math.min(box.x1(), box.x2()),
                    Math.min(box.y1(), box.y2()),
                    Math.max(box.x1(), box.x2()),
                    Math.max(box.y1(), box.y2()));
        }
        double cos = Math.cos(Math.toRadians(degrees));
        double sin = Math.sin(Math.toRadians(degrees));
        double halfWidth = box.width() / 2;
        double halfHeight = box.height() / 2;
        Point center = pivot == Pivot.CENTER
                ? box.center()
                : new Point(
                        box.x1() + halfWidth * cos - halfHeight * sin, box.y1() + halfWidth * sin + halfHeight * cos);
        double radiusX = Math.abs(halfWidth * cos) + Math.abs(halfHeight * sin);
        double radiusY = Math.abs(halfWidth * sin) + Math.abs(halfHeight * cos);
        return new Box(center.x() - radiusX, center.y() - radiusY, center.x() + radiusX, center.y() + radiusY);
    }
}
