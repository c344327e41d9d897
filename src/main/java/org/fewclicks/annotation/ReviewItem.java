package org.fewclicks.annotation;

import java.util.List;
import java.util.Optional;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.geometry.TubeSimplifier;

/**
 * A question to a reviewer: whether an event is correct, or what happens in frames in which the model found nothing.
 *
 * @param frames the clip to show
 * @param event has the label, the score and a tube; empty for a question about frames
 * @param utility the priority in the queue; positive, and comparable only within one queue
 */
public record ReviewItem(String video, FrameInterval frames, Optional<Event> event, double utility) {
    /** The IoU with the event's boxes that interpolation between the stored boxes of a rejection keeps. */
    private static final double MIN_KEYFRAME_IOU = 0.7;

    /**
     * The label that accepts the event, or relabels it: a click on the center of its box. The reviewer has not checked
     * its boxes, start and end, so those are not stored.
     *
     * @param trackId must be unused by {@code label} in this video
     * @param frame the one on screen when the reviewer answered, who should be told to answer during the action; it is
     *     clamped to the event. A frame that the model chose, such as the middle one, only confirms its own extents.
     */
    public AnnotatedTrack toClick(String label, String trackId, int frame) {
        int clickFrame = Math.clamp(frame, frames.first(), frames.last());
        return AnnotatedTrack.of(video, label, trackId)
                .withPoints(List.of(new FramePoint(
                        clickFrame, getTube().interpolateBox(clickFrame).center())));
    }

    /**
     * The entry of {@link AnnotationSet#rejections} that rejects the event: its time range and a few of its boxes.
     *
     * @param trackId must be unused by the event's label in this video
     */
    public AnnotatedTrack toRejection(String trackId) {
        return AnnotatedTrack.of(video, event.orElseThrow().label(), trackId)
                .withBoxes(Optional.of(
                        TrackBoxes.of(TubeSimplifier.simplify(getTube(), MIN_KEYFRAME_IOU), BoxSource.FILLED)))
                .withExtent(List.of(frames));
    }

    /** The mark which answers a question about frames with "nothing happens here". */
    public ReviewedRange toEmptyRange() {
        return new ReviewedRange(video, Optional.of(frames), Optional.empty(), ReviewedRange.Status.EMPTY);
    }

    private Tube getTube() {
        return event.flatMap(Event::tube).orElseThrow();
    }
}
