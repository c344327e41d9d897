package org.fewclicks.video;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.geometry.Size;

/**
 * What random access needs to know of a video file.
 *
 * @param size the frame size in display pixels
 * @param startSeconds the start of each frame, followed by the end of the last one
 * @param timestamps each frame's presentation timestamp, ascending; empty if timestamps do not identify the frames
 * @param seekPoints in ascending order of frame
 */
@SuppressWarnings("ArrayRecordComponent")
record SeekIndex(Size size, double[] startSeconds, long[] timestamps, List<SeekPoint> seekPoints) {
    /**
     * A keyframe from which decoding can start.
     *
     * @param position its byte offset in an MPEG stream, or else its timestamp
     * @param signature identifies it after a seek: its timestamp if the index has timestamps, or else a checksum
     */
    record SeekPoint(int frame, long position, long signature) {}

    private static final Codec<long[]> LONGS = new Codec<>(
            (out, values) -> {
                ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * values.length);
                bytes.asLongBuffer().put(values);
                out.putBytes(bytes.array());
            },
            in -> {
                LongBuffer buffer = ByteBuffer.wrap(in.getBytes()).asLongBuffer();
                long[] values = new long[buffer.remaining()];
                buffer.get(values);
                return values;
            });

    private static final Codec<SeekPoint> POINT_CODEC = new Codec<>(
            (out, point) -> out.put(LONGS, new long[] {point.frame, point.position, point.signature}), in -> {
                long[] values = in.get(LONGS);
                return new SeekPoint((int) values[0], values[1], values[2]);
            });

    static final Codec<SeekIndex> CODEC = new Codec<>(
            (out, index) -> out.put(Codecs.SIZE, index.size)
                    .put(
                            LONGS,
                            Arrays.stream(index.startSeconds)
                                    .mapToLong(Double::doubleToLongBits)
                                    .toArray())
                    .put(LONGS, index.timestamps)
                    .put(POINT_CODEC.toListCodec(), index.seekPoints),
            in -> new SeekIndex(
                    in.get(Codecs.SIZE),
                    Arrays.stream(in.get(LONGS))
                            .mapToDouble(Double::longBitsToDouble)
                            .toArray(),
                    in.get(LONGS),
                    in.get(POINT_CODEC.toListCodec())));

    int getFrameCount() {
        return startSeconds.length - 1;
    }

    boolean hasTimestamps() {
        return timestamps.length > 0;
    }

    /** The index in {@link #seekPoints} of the last one at or before {@code frame}, or -1. */
    int findSeekPoint(int frame) {
        int index = Collections.binarySearch(
                seekPoints, new SeekPoint(frame, 0, 0), Comparator.comparingInt(SeekPoint::frame));
        return index >= 0 ? index : -index - 2;
    }
}
