package org.fewclicks.video;

import org.fewclicks.base.ExternalName;

/** How the pictures of a video file are numbered. An image sequence has no timestamps, so it ignores this. */
public enum FrameTiming {
    /** Each decoded picture is one frame, whatever its timestamp. */
    @ExternalName("sequential")
    SEQUENTIAL,
    /** A picture's frame number is its timestamp times the nominal frame rate. Gaps are filled by repeating pictures. */
    @ExternalName("timestamp")
    TIMESTAMP
}
