package org.fewclicks.temporal;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.fewclicks.base.Preconditions;

/**
 * How the extents of one class are read from a signal along a track. A model file stores it.
 *
 * @param fraction where an extent ends, relative to the height of the signal; unused by {@link Kind#FIXED}
 * @param seconds the typical duration of an instance; 0 if it is unknown
 * @param typicalLevel the typical height of the signal at a labeled moment
 */
public record ExtentRule(
        @JsonProperty("kind") Kind kind,
        @JsonProperty("fraction") double fraction,
        @JsonProperty("seconds") double seconds,
        @JsonProperty("typicalLevel") double typicalLevel) {
    /** The rule of a model that has learned none. */
    public static final ExtentRule WHILE_MOVING = new ExtentRule(Kind.MOTION, 0.5, 0.8, 0);

    /** The signal, and what ends an extent. */
    public enum Kind {
        /** The action lasts as long as the track, unless that is much longer than an instance; then as {@link #MOTION}. */
        @JsonProperty("track")
        TRACK,
        /** It lasts while the actor moves. */
        @JsonProperty("motion")
        MOTION,
        /** It lasts while the learned response stays above a fraction of its peak. */
        @JsonProperty("run")
        RUN,
        /** It lasts for a fixed time around a peak of the learned response. */
        @JsonProperty("fixed")
        FIXED
    }

    public ExtentRule {
        Preconditions.checkRange("fraction", fraction, 0, 1);
        Preconditions.checkRange("seconds", seconds, 0, Double.MAX_VALUE);
        Preconditions.checkRange("typicalLevel", typicalLevel, 0, Double.MAX_VALUE);
    }

    /** Whether its signal is the learned response, so that its extents are specific to its class. */
    public boolean usesResponse() {
        return kind == Kind.RUN || kind == Kind.FIXED;
    }
}
