package org.fewclicks.temporal;

import org.fewclicks.cache.Codec;

/**
 * The features of an actor on one sampled frame of its track.
 *
 * @param motion a vector whose norm grows with the amount of motion
 * @param appearance its pose and that of its scene
 */
@SuppressWarnings("ArrayRecordComponent")
public record Moment(int frame, float[] motion, float[] appearance) {
    public static final Codec<Moment> CODEC = new Codec<>(
            (out, moment) -> out.putInt(moment.frame).putFloats(moment.motion).putFloats(moment.appearance),
            in -> new Moment(in.getInt(), in.getFloats(), in.getFloats()));
}
