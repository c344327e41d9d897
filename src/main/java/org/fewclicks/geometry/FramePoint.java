package org.fewclicks.geometry;

import org.fewclicks.base.ExternalName;

/** A point on one frame of a video. */
@ExternalName("FramePoint")
public record FramePoint(
        @ExternalName("frame") int frame,
        @ExternalName("point") Point point) {}
