package org.fewclicks.dataset;

import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PlacementValidator;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/** Applies {@link PlacementValidator} to the labels of one video of a data set. */
final class AnnotationValidator {
    private AnnotationValidator() {}

    static void check(VideoAnnotations labels, Video video) {
        for (Instance instance : labels.boxes()) {
            Tube tube = instance.tube();
            for (int i = 0; i < tube.length(); i++) {
                check(labels, video, tube.frame(i), tube.box(i));
            }
        }
        for (PointInstance instance : labels.points()) {
            for (FramePoint click : instance.points()) {
                Point point = click.point();
                check(labels, video, click.frame(), new Box(point.x(), point.y(), point.x(), point.y()));
            }
        }
    }

    private static void check(VideoAnnotations labels, Video video, int frame, Box box) {
        PlacementValidator.findError(video.name(), video.size(), video.frameCount(), frame, box)
                .ifPresent(cause -> {
                    throw new BadInputException(labels.file(), cause);
                });
    }
}
