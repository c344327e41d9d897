package org.fewclicks.temporal;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.kernel.VectorOps;

/** The moments of one track, about five per second. */
public final class MomentSequence {
    /** An input holds the motion of the moments at these offsets, so that it shows the order of movements. */
    private static final int[] MOTION_OFFSETS = {-2, 0, 2};

    /** The mean over this many moments on each side is subtracted from an input, which removes actor and scene. */
    private static final int CENTERING_RADIUS = 150;

    // The standard deviations of the smoothing kernels, in moments.
    private static final double RESPONSE_SIGMA = 1;
    private static final double MOTION_SIGMA = 0.7;

    private final List<Moment> moments;
    private final FrameInterval frames;
    private final double frameRate;
    private final List<BFloat16Vector> inputs;

    /**
     * @param moments one or more within {@code frames}, in order
     * @param frames those of the track
     */
    public MomentSequence(List<Moment> moments, FrameInterval frames, double frameRate) {
        this.moments = moments;
        this.frames = frames;
        this.frameRate = frameRate;
        inputs = computeInputs();
    }

    /** The number of weights that apply to the inputs of moments with vectors of these lengths. */
    public static int countWeights(int motionLength, int appearanceLength) {
        return BFloat16Vector.of(new float[MOTION_OFFSETS.length * motionLength + appearanceLength])
                .size();
    }

    int size() {
        return moments.size();
    }

    FrameInterval getFrames() {
        return frames;
    }

    double getFrameRate() {
        return frameRate;
    }

    int getFrame(int index) {
        return moments.get(index).frame();
    }

    BFloat16Vector getInput(int index) {
        return inputs.get(index);
    }

    /** The frames that are nearest to the moments {@code firstIndex} to {@code lastIndex}. */
    FrameInterval getFrames(int firstIndex, int lastIndex) {
        return new FrameInterval(
                firstIndex == 0 ? frames.first() : (getFrame(firstIndex - 1) + getFrame(firstIndex)) / 2 + 1,
                lastIndex == size() - 1 ? frames.last() : (getFrame(lastIndex) + getFrame(lastIndex + 1)) / 2);
    }

    int findNearestIndex(int frame) {
        int position = Collections.binarySearch(
                moments, new Moment(frame, new float[0], new float[0]), Comparator.comparingInt(Moment::frame));
        int index = Math.min(size() - 1, position >= 0 ? position : -position - 1);
        return frame < getFrames(index, index).first() ? Math.max(0, index - 1) : index;
    }

    /** The smoothed response of a linear model, whose weights may differ from moment to moment. */
    double[] computeResponse(IntFunction<float[]> weightsByIndex) {
        return smooth(
                IntStream.range(0, size())
                        .mapToDouble(index -> inputs.get(index).dot(weightsByIndex.apply(index)))
                        .toArray(),
                RESPONSE_SIGMA);
    }

    /** The smoothed amount of motion. */
    double[] computeMotionLevels() {
        return smooth(
                moments.stream()
                        .mapToDouble(moment ->
                                Math.sqrt(BFloat16Vector.of(moment.motion()).getSquaredNorm()))
                        .toArray(),
                MOTION_SIGMA);
    }

    private List<BFloat16Vector> computeInputs() {
        float[][] vectors =
                IntStream.range(0, size()).mapToObj(this::concatenateFeatures).toArray(float[][]::new);
        List<BFloat16Vector> centered = new ArrayList<>();
        float[] sum = new float[vectors[0].length];
        for (int index = -CENTERING_RADIUS; index < size(); index++) {
            int last = index + CENTERING_RADIUS;
            int first = index - CENTERING_RADIUS;
            if (last < size()) {
                VectorOps.addScaled(sum, 1, vectors[last]);
            }
            if (first > 0) {
                VectorOps.addScaled(sum, -1, vectors[first - 1]);
            }
            if (index >= 0) {
                float[] vector = vectors[index].clone();
                VectorOps.addScaled(vector, -1f / (Math.min(size() - 1, last) - Math.max(0, first) + 1), sum);
                centered.add(BFloat16Vector.of(vector));
            }
        }
        return centered;
    }

    private float[] concatenateFeatures(int index) {
        FloatArrayList vector = new FloatArrayList(moments.get(index).appearance());
        for (int offset : MOTION_OFFSETS) {
            vector.addElements(
                    vector.size(),
                    moments.get(Math.clamp(index + offset, 0, size() - 1)).motion());
        }
        return vector.toFloatArray();
    }

    private static double[] smooth(double[] values, double sigma) {
        int radius = (int) Math.ceil(3 * sigma);
        return IntStream.range(0, values.length)
                .mapToDouble(index -> {
                    double sum = 0;
                    double weightSum = 0;
                    for (int other = Math.max(0, index - radius);
                            other <= Math.min(values.length - 1, index + radius);
                            other++) {
                        double weight = Math.exp(-Math.pow((other - index) / sigma, 2) / 2);
                        sum += weight * values[other];
                        weightSum += weight;
                    }
                    return sum / weightSum;
                })
                .toArray();
    }
}
