package org.fewclicks.annotation;

import java.util.List;
import org.fewclicks.base.ExternalName;
import org.fewclicks.geometry.FramePoint;

/** One action instance in one video, labeled with one or more points in ascending order of frame. */
@ExternalName("PointInstance")
public record PointInstance(
        @ExternalName("video") String video,
        @ExternalName("label") String label,
        @ExternalName("track") String track,
        @ExternalName("points") List<FramePoint> points) {}
