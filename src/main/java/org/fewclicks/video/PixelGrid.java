package org.fewclicks.video;

/** The pixels to which coordinates refer. The two differ only for anamorphic video, whose pixels are not square. */
public enum PixelGrid {
    /** Square pixels, as a player displays the video. */
    DISPLAY,
    /** The pixels of the encoded frames, which the annotations of benchmarks use. */
    STORED
}
