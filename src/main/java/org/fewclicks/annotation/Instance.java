package org.fewclicks.annotation;

import org.fewclicks.base.ExternalName;
import org.fewclicks.geometry.Tube;

/** One action instance in one video, labeled with boxes. {@code track} distinguishes the instances of a label. */
@ExternalName("Instance")
public record Instance(
        @ExternalName("video") String video,
        @ExternalName("label") String label,
        @ExternalName("track") String track,
        @ExternalName("tube") Tube tube) {}
