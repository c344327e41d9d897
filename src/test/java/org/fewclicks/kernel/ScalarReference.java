package org.fewclicks.kernel;

/** Scalar implementations of the kernels: the reference for results in tests, and for speed in benchmarks. */
public final class ScalarReference {
    private ScalarReference() {}

    static void add(float[] target, int targetOffset, float[] source, int sourceOffset, int length) {
        for (int i = 0; i < length; i++) {
            target[targetOffset + i] += source[sourceOffset + i];
        }
    }

    static void addScaled(float[] target, float factor, float[] source) {
        for (int i = 0; i < source.length; i++) {
            target[i] += factor * source[i];
        }
    }

    /** Each of {@code packedValues} holds a value of the first half in its high bits, and one of the second half. */
    static void addBFloat16(float[] target, float factor, int[] packedValues) {
        for (int i = 0; i < packedValues.length; i++) {
            target[i] += factor * Float.intBitsToFloat(packedValues[i] & 0xFFFF0000);
        }
        for (int i = 0; i < packedValues.length; i++) {
            target[packedValues.length + i] += factor * Float.intBitsToFloat(packedValues[i] << Short.SIZE);
        }
    }

    static void computeCentralDifference(float[] values, int stride, float[] out) {
        for (int i = stride; i < values.length - stride; i++) {
            out[i] = values[i + stride] - values[i - stride];
        }
    }

    static float computeL1Norm(float[] values, int offset, int length) {
        float sum = 0;
        for (int i = offset; i < offset + length; i++) {
            sum += Math.abs(values[i]);
        }
        return sum;
    }

    static float max(float[] values) {
        float max = Float.NEGATIVE_INFINITY;
        for (float value : values) {
            max = value > max ? value : max;
        }
        return max;
    }

    public static void rootNormalize(float[] values, int offset, int length, float squaredNorm) {
        float factor = squaredNorm / computeL1Norm(values, offset, length);
        for (int i = offset; i < offset + length; i++) {
            values[i] = Math.copySign((float) Math.sqrt(Math.abs(values[i]) * factor), values[i]);
        }
    }

    static void computeFisherStatistics(float[] point, float[] mean, float[] inverseStdDev, float gamma, float[] out) {
        for (int i = 0; i < mean.length; i++) {
            float u = (point[i] - mean[i]) * inverseStdDev[i];
            out[i] = gamma * u;
            out[mean.length + i] = gamma * (u * u - 1) * (float) Math.sqrt(0.5);
        }
    }

    public static float dot(float[] left, float[] right) {
        float sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }

    static float[][] multiply(float[][] left, float[][] right) {
        float[][] product = new float[left.length][right[0].length];
        for (int row = 0; row < left.length; row++) {
            for (int k = 0; k < right.length; k++) {
                addScaled(product[row], left[row][k], right[k]);
            }
        }
        return product;
    }

    static void filter(float[] values, float[] taps, int stride, float[] out) {
        int margin = taps.length / 2 * stride;
        for (int index = margin; index < values.length - margin; index++) {
            float sum = 0;
            for (int tap = 0; tap < taps.length; tap++) {
                sum += taps[tap] * values[index - margin + tap * stride];
            }
            out[index] = sum;
        }
    }

    static void warp(float[] plane, float[] u, float[] v, int stride, int offset, int length, float[] out) {
        for (int x = 0, index = offset; x < length; x++, index++) {
            int dx = (int) Math.floor(u[index]);
            int dy = (int) Math.floor(v[index]);
            int sourceIndex = index + dy * stride + dx;
            float upper = plane[sourceIndex] + (u[index] - dx) * (plane[sourceIndex + 1] - plane[sourceIndex]);
            float lower = plane[sourceIndex + stride]
                    + (u[index] - dx) * (plane[sourceIndex + stride + 1] - plane[sourceIndex + stride]);
            out[x] = upper + (v[index] - dy) * (lower - upper);
        }
    }

    static void convertToPolar(float[] xs, float[] ys) {
        for (int i = 0; i < xs.length; i++) {
            double turns = Math.atan2(ys[i], xs[i]) / (2 * Math.PI);
            xs[i] = (float) Math.sqrt(xs[i] * xs[i] + ys[i] * ys[i]);
            ys[i] = (float) (CartesianToPolar.BIN_COUNT * (turns < 0 ? turns + 1 : turns));
        }
    }

    static void softmax(float[] values, float minProbability) {
        float max = max(values);
        float sum = 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) Math.exp(values[i] - max);
            sum += values[i];
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] / sum < minProbability ? 0 : values[i] / sum;
        }
    }
}
