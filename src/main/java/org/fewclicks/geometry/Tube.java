package org.fewclicks.geometry;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.base.CanonicalText;
import org.jspecify.annotations.Nullable;

/** A sequence of boxes on one or more frames, in ascending frame order. Frames are 0-based, and may have gaps. */
public final class Tube implements CanonicalText.Encodable {
    private final int[] frames;
    private final double[] corners;

    private Tube(int[] frames, double[] corners) {
        this.frames = frames;
        this.corners = corners;
    }

    /** Returns a tube with the same {@code box} on the frames {@code first} to {@code last}, inclusive. */
    public static Tube still(int first, int last, Box box) {
        return generate(first, last, _ -> box);
    }

    /** A tube with a box on each frame from {@code first} to {@code last}, inclusive. */
    public static Tube generate(int first, int last, IntFunction<Box> boxByFrame) {
        Builder tube = new Builder();
        for (int frame = first; frame <= last; frame++) {
            tube.add(frame, boxByFrame.apply(frame));
        }
        return tube.build();
    }

    /** Returns the number of boxes. */
    public int length() {
        return frames.length;
    }

    /** Returns the frame of the box at {@code index}, in [0, {@link #length}). */
    public int frame(int index) {
        return frames[index];
    }

    /** Returns the box at {@code index}, in [0, {@link #length}). To look up by frame, use {@link #boxOn}. */
    public Box box(int index) {
        int offset = 4 * index;
        return new Box(corners[offset], corners[offset + 1], corners[offset + 2], corners[offset + 3]);
    }

    public int first() {
        return frames[0];
    }

    public int last() {
        return frames[frames.length - 1];
    }

    /** Returns the index of the box on {@code frame}, or a negative number if there is none. */
    public int indexOf(int frame) {
        int denseIndex = frame - first();
        return denseIndex >= 0 && denseIndex < frames.length && frames[denseIndex] == frame
                ? denseIndex
                : Arrays.binarySearch(frames, frame);
    }

    public Optional<Box> boxOn(int frame) {
        int index = indexOf(frame);
        return index < 0 ? Optional.empty() : Optional.of(box(index));
    }

    /** The box on any frame: linearly interpolated in a gap, and the nearest box before the first or after the last. */
    public Box interpolateBox(int frame) {
        int index = indexOf(Math.clamp(frame, first(), last()));
        if (index >= 0) {
            return box(index);
        }
        int next = -index - 1;
        double fraction = (double) (frame - frames[next - 1]) / (frames[next] - frames[next - 1]);
        return box(next - 1).towards(box(next), fraction);
    }

    /** The {@link #interpolateBox} of each frame from {@code first} to {@code last}, inclusive. */
    public Tube interpolate(int first, int last) {
        return generate(first, last, this::interpolateBox);
    }

    /** {@link #interpolate}, limited to this tube's frame range, which {@code first} to {@code last} must overlap. */
    public Tube slice(int first, int last) {
        return interpolate(Math.max(first, first()), Math.min(last, last()));
    }

    /** The mean IoU of the interpolated boxes where the two frame ranges overlap; 0 if they are disjoint. */
    public double computeSpatialIou(Tube other) {
        return IntStream.rangeClosed(Math.max(first(), other.first()), Math.min(last(), other.last()))
                .mapToDouble(frame -> interpolateBox(frame).iou(other.interpolateBox(frame)))
                .average()
                .orElse(0);
    }

    /** Returns the spatio-temporal IoU: the mean box IoU over the frames that either tube covers. */
    public double iou(Tube other) {
        if (first() > other.last() || other.first() > last()) {
            return 0;
        }
        double sum = 0;
        int commonFrameCount = 0;
        int i = 0;
        int j = 0;
        while (i < length() && j < other.length()) {
            if (frames[i] < other.frames[j]) {
                i++;
            } else if (frames[i] > other.frames[j]) {
                j++;
            } else {
                sum += box(i++).iou(other.box(j++));
                commonFrameCount++;
            }
        }
        return sum / (length() + other.length() - commonFrameCount);
    }

    /** Returns the sum of the box areas. */
    public double volume() {
        double sum = 0;
        for (int i = 0; i < length(); i++) {
            sum += box(i).area();
        }
        return sum;
    }

    public Tube map(UnaryOperator<Box> transform) {
        Builder tube = new Builder();
        for (int i = 0; i < length(); i++) {
            tube.add(frames[i], transform.apply(box(i)));
        }
        return tube.build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tube tube && Arrays.equals(frames, tube.frames) && Arrays.equals(corners, tube.corners);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(frames) + Arrays.hashCode(corners);
    }

    @Override
    public String toString() {
        return toCanonicalText();
    }

    @Override
    public String toCanonicalText() {
        return "Tube" + Arrays.toString(frames) + Arrays.toString(corners);
    }

    /** Builds a tube from boxes added in strictly ascending frame order. */
    public static final class Builder {
        private int[] frames;
        private double[] corners;
        private int length;

        public Builder() {
            this(4);
        }

        /** @param capacity the expected number of boxes, at least 1 */
        public Builder(int capacity) {
            frames = new int[capacity];
            corners = new double[4 * capacity];
        }

        public Builder add(int frame, Box box) {
            if (length > 0 && frame <= frames[length - 1]) {
                throw new IllegalArgumentException(
                        "frame must be greater than the previous frame " + frames[length - 1] + ", got " + frame);
            }
            if (length == frames.length) {
                frames = Arrays.copyOf(frames, 2 * length);
                corners = Arrays.copyOf(corners, 8 * length);
            }
            int offset = 4 * length;
            corners[offset] = box.x1();
            corners[offset + 1] = box.y1();
            corners[offset + 2] = box.x2();
            corners[offset + 3] = box.y2();
            frames[length++] = frame;
            return this;
        }

        public boolean isEmpty() {
            return length == 0;
        }

        public Tube build() {
            if (isEmpty()) {
                throw new IllegalStateException("a tube needs at least one box");
            }
            // Full arrays can be shared, since add replaces them before it writes.
            return length == frames.length
                    ? new Tube(frames, corners)
                    : new Tube(Arrays.copyOf(frames, length), Arrays.copyOf(corners, 4 * length));
        }
    }
}
