package org.fewclicks.kernel;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** Integer operations on image planes. */
public final class PixelOps {
    /** The width of a block of {@link #sumAbsoluteDifferences} is a multiple of this. */
    public static final int BLOCK_ALIGNMENT = 8;

    private static final VectorSpecies<Integer> INTS =
            SimdSpecies.LANE_COUNT > BLOCK_ALIGNMENT ? IntVector.SPECIES_256 : SimdSpecies.INTS;

    /** Each lane holds two adjacent pixels. */
    private static final VectorSpecies<Short> PIXEL_PAIRS = INTS.withLanes(short.class);

    private static final VectorSpecies<Byte> MEANS =
            ByteVector.SPECIES_64.withShape(VectorShape.forBitSize(PIXEL_PAIRS.vectorBitSize() / 2));

    /** The narrowest byte vector. It has at least as many lanes as {@link #INTS}. */
    private static final VectorSpecies<Byte> PIXELS = ByteVector.SPECIES_64;

    private PixelOps() {}

    /** Adds {@code weight} times the unsigned bytes from {@code offset} on to {@code sums}. */
    public static void addWeightedRow(byte[] pixels, int offset, int weight, int[] sums) {
        int i = 0;
        for (; i + PIXELS.length() <= sums.length; i += INTS.length()) {
            ((IntVector) ByteVector.fromArray(PIXELS, pixels, offset + i).convertShape(VectorOperators.B2I, INTS, 0))
                    .and(0xff)
                    .mul(weight)
                    .add(IntVector.fromArray(INTS, sums, i))
                    .intoArray(sums, i);
        }
        for (; i < sums.length; i++) {
            sums[i] += weight * (pixels[offset + i] & 0xff);
        }
    }

    /** Writes the rounded means of the 2 by 2 blocks of two rows of {@code source} to {@code width} bytes of {@code target}. */
    public static void halveRows(
            MemorySegment source, long upperOffset, long lowerOffset, MemorySegment target, long offset, int width) {
        int x = 0;
        for (; x < PIXEL_PAIRS.loopBound(width); x += PIXEL_PAIRS.length()) {
            ShortVector means = sumPairs(source, upperOffset + 2L * x)
                    .add(sumPairs(source, lowerOffset + 2L * x))
                    .add((short) 2)
                    .lanewise(VectorOperators.LSHR, 2);
            ((ByteVector) means.convertShape(VectorOperators.S2B, MEANS, 0))
                    .intoMemorySegment(target, offset + x, ByteOrder.nativeOrder());
        }
        for (; x < width; x++) {
            int sum = sumPair(source, upperOffset + 2L * x) + sumPair(source, lowerOffset + 2L * x);
            target.set(ValueLayout.JAVA_BYTE, offset + x, (byte) ((sum + 2) / 4));
        }
    }

    /** Over two blocks of {@code width} by {@code height} values, in planes with rows of {@code stride} values. */
    public static int sumAbsoluteDifferences(
            int[] first, int firstOffset, int[] second, int secondOffset, int stride, int width, int height) {
        IntVector sums = IntVector.zero(INTS);
        for (int row = 0; row < height * stride; row += stride) {
            for (int i = row; i < row + width; i += INTS.length()) {
                sums = sums.add(IntVector.fromArray(INTS, first, firstOffset + i)
                        .sub(IntVector.fromArray(INTS, second, secondOffset + i))
                        .abs());
            }
        }
        return sums.reduceLanes(VectorOperators.ADD);
    }

    private static ShortVector sumPairs(MemorySegment source, long offset) {
        ShortVector pairs = ShortVector.fromMemorySegment(PIXEL_PAIRS, source, offset, ByteOrder.nativeOrder());
        return pairs.and((short) 0xff).add(pairs.lanewise(VectorOperators.LSHR, Byte.SIZE));
    }

    private static int sumPair(MemorySegment source, long offset) {
        return (source.get(ValueLayout.JAVA_BYTE, offset) & 0xff)
                + (source.get(ValueLayout.JAVA_BYTE, offset + 1) & 0xff);
    }
}
