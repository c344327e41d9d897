package org.fewclicks.proposals;

import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * A tube in 16-bit fixed point: 8 bytes per box, where a {@link Tube} takes 36. The proposals of UCF101-24 have about
 * 70 million boxes.
 */
final class PackedTube {
    static final Codec<PackedTube> CODEC = new Codec<>(
            (out, tube) -> out.putInts(tube.frameRuns).putDouble(tube.step).putBytes(tube.corners),
            in -> new PackedTube(in.getInts(), in.getDouble(), in.getBytes()));

    /** Bits of a coordinate's magnitude. One more holds the sign, and one the carry of rounding. */
    private static final int MAGNITUDE_BITS = Short.SIZE - 2;

    /** The first and the last frame of each run of consecutive frames. */
    private final int[] frameRuns;

    /** Pixels per unit: a power of two, so integer coordinates below 16,384 are exact. 1/32 at a width of 320. */
    private final double step;

    private final byte[] corners;

    private PackedTube(int[] frameRuns, double step, byte[] corners) {
        this.frameRuns = frameRuns;
        this.step = step;
        this.corners = corners;
    }

    static PackedTube of(Tube tube) {
        double[] values = new double[4 * tube.length()];
        IntStream.Builder frameRuns = IntStream.builder().add(tube.first());
        for (int i = 0; i < tube.length(); i++) {
            Box box = tube.box(i);
            System.arraycopy(new double[] {box.x1(), box.y1(), box.x2(), box.y2()}, 0, values, 4 * i, 4);
            if (i > 0 && tube.frame(i) > tube.frame(i - 1) + 1) {
                frameRuns.add(tube.frame(i - 1)).add(tube.frame(i));
            }
        }
        double maxMagnitude = DoubleStream.of(values).map(Math::abs).reduce(1, Math::max);
        double step = Math.scalb(1.0, Math.getExponent(maxMagnitude) + 1 - MAGNITUDE_BITS);
        ByteBuffer corners = ByteBuffer.allocate(Short.BYTES * values.length);
        for (double value : values) {
            corners.putShort((short) Math.round(value / step));
        }
        return new PackedTube(frameRuns.add(tube.last()).build().toArray(), step, corners.array());
    }

    int getFrameCount() {
        return corners.length / (4 * Short.BYTES);
    }

    Tube unpack() {
        ShortBuffer values = ByteBuffer.wrap(corners).asShortBuffer();
        Tube.Builder tube = new Tube.Builder();
        for (int run = 0; run < frameRuns.length; run += 2) {
            for (int frame = frameRuns[run]; frame <= frameRuns[run + 1]; frame++) {
                tube.add(
                        frame,
                        new Box(step * values.get(), step * values.get(), step * values.get(), step * values.get()));
            }
        }
        return tube.build();
    }
}
