package org.fewclicks.nn.pretrained;

import java.util.Arrays;
import org.fewclicks.video.Frame;

/** A float32 tensor in row-major order. */
@SuppressWarnings("ArrayRecordComponent")
record Tensor(float[] values, int... shape) {
    private static final float[] IMAGENET_MEAN = {0.485f, 0.456f, 0.406f};
    private static final float[] IMAGENET_STANDARD_DEVIATION = {0.229f, 0.224f, 0.225f};

    /** Returns RGB planes of shape [1, 3, height, width], normalized with ImageNet's statistics. */
    static Tensor normalizeFrame(Frame frame) {
        int pixelCount = frame.size().area();
        byte[] bgr = frame.bgr();
        float[] values = new float[3 * pixelCount];
        for (int channel = 0; channel < 3; channel++) {
            for (int pixel = 0; pixel < pixelCount; pixel++) {
                float intensity = Byte.toUnsignedInt(bgr[3 * pixel + 2 - channel]) / 255f;
                values[channel * pixelCount + pixel] =
                        (intensity - IMAGENET_MEAN[channel]) / IMAGENET_STANDARD_DEVIATION[channel];
            }
        }
        return new Tensor(values, 1, 3, frame.size().height(), frame.size().width());
    }

    /** Returns a copy in which slice {@code i} of the first dimension is multiplied by {@code factors[i]}. */
    Tensor scaleSlices(float[] factors) {
        int sliceLength = values.length / shape[0];
        float[] scaled = new float[values.length];
        for (int slice = 0; slice < shape[0]; slice++) {
            for (int i = slice * sliceLength; i < (slice + 1) * sliceLength; i++) {
                scaled[i] = values[i] * factors[slice];
            }
        }
        return new Tensor(scaled, shape);
    }

    /** Returns a copy of row {@code index}, where a row spans the last dimension. */
    float[] getRow(int index) {
        int rowLength = shape[shape.length - 1];
        return Arrays.copyOfRange(values, index * rowLength, (index + 1) * rowLength);
    }

    long[] getLongShape() {
        return Arrays.stream(shape).asLongStream().toArray();
    }
}
