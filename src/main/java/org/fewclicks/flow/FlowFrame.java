package org.fewclicks.flow;

import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/**
 * The colors and the forward flow of one frame on a coarse grid. Positions are in grid cells.
 *
 * @param flow two bytes per cell, x then y, quantized as signed square roots for finer resolution of slow motion
 */
@SuppressWarnings("ArrayRecordComponent")
public record FlowFrame(Size gridSize, byte[] bgr, byte[] flow) {
    static final Codec<FlowFrame> CODEC = new Codec<>(
            (out, flowFrame) -> out.put(Codecs.SIZE, flowFrame.gridSize)
                    .putBytes(flowFrame.bgr)
                    .putBytes(flowFrame.flow),
            in -> new FlowFrame(in.get(Codecs.SIZE), in.getBytes(), in.getBytes()));

    /** The squared byte value that represents 1 cell per frame. The maximum displacement is thus 20 cells per frame. */
    private static final float QUANTIZATION_SCALE = 800;

    /** The number of fixed-point iterations that invert the flow. */
    private static final int INVERSION_ITERATIONS = 3;

    /** @param frame an image with twice the width and height of {@code flow} */
    static FlowFrame of(Frame frame, FlowField flow) {
        Size gridSize = flow.size();
        int rowStride = 3 * frame.size().width();
        byte[] frameBgr = frame.bgr();
        byte[] bgr = new byte[3 * gridSize.area()];
        byte[] packed = new byte[2 * gridSize.area()];
        for (int cell = 0; cell < gridSize.area(); cell++) {
            packed[2 * cell] = quantize(flow.u()[cell]);
            packed[2 * cell + 1] = quantize(flow.v()[cell]);
            for (int channel = 0; channel < 3; channel++) {
                int index = 2 * (cell / gridSize.width()) * rowStride + 6 * (cell % gridSize.width()) + channel;
                int sum = (frameBgr[index] & 255)
                        + (frameBgr[index + 3] & 255)
                        + (frameBgr[index + rowStride] & 255)
                        + (frameBgr[index + rowStride + 3] & 255);
                bgr[3 * cell + channel] = (byte) (sum / 4);
            }
        }
        return new FlowFrame(gridSize, bgr, packed);
    }

    /** Moves {@code points} (interleaved x and y) from this frame to the next. */
    public float[] advectForward(float[] points) {
        float[] moved = new float[points.length];
        for (int i = 0; i < points.length; i += 2) {
            displacePoint(points, points, 1, moved, i);
        }
        return moved;
    }

    /**
     * Moves {@code points} from the {@code next} frame to this one, by solving p + flow(p) = point. At an occlusion
     * both the actor and the background are solutions, so the iteration is initialized with the flow of {@code next}.
     */
    float[] advectBackward(float[] points, FlowFrame next) {
        float[] moved = points.clone();
        for (int iteration = 0; iteration < INVERSION_ITERATIONS; iteration++) {
            for (int i = 0; i < points.length; i += 2) {
                (iteration == 0 ? next : this).displacePoint(points, moved, -1, moved, i);
            }
        }
        return moved;
    }

    /** Returns the color of the cell nearest to (x, y), as 0xRRGGBB. */
    public int getColor(float x, float y) {
        int column = Math.clamp((int) x, 0, gridSize.width() - 1);
        int index = 3 * (Math.clamp((int) y, 0, gridSize.height() - 1) * gridSize.width() + column);
        return (bgr[index] & 255) | (bgr[index + 1] & 255) << 8 | (bgr[index + 2] & 255) << 16;
    }

    /** Returns the Euclidean distance between two 0xRRGGBB colors, with each channel scaled to [0, 1]. */
    public static float computeColorDistance(int first, int second) {
        int blue = (first & 255) - (second & 255);
        int green = (first >> 8 & 255) - (second >> 8 & 255);
        int red = (first >> 16) - (second >> 16);
        return (float) Math.sqrt(blue * blue + green * green + red * red) / 255;
    }

    /** Sets {@code moved = point + sign × flow(samplePoint)} for the point at offset {@code i}, sampling bilinearly. */
    private void displacePoint(float[] points, float[] samplePoints, int sign, float[] moved, int i) {
        float x = toSampleCoordinate(samplePoints[i], gridSize.width());
        float y = toSampleCoordinate(samplePoints[i + 1], gridSize.height());
        float fractionX = x - (int) x;
        float fractionY = y - (int) y;
        int rowStride = 2 * gridSize.width();
        for (int axis = 0, index = ((int) y) * rowStride + 2 * (int) x; axis < 2; axis++, index++) {
            float upper = (1 - fractionX) * signedSquare(flow[index]) + fractionX * signedSquare(flow[index + 2]);
            float lower = (1 - fractionX) * signedSquare(flow[index + rowStride])
                    + fractionX * signedSquare(flow[index + rowStride + 2]);
            moved[i + axis] = points[i + axis] + (upper + fractionY * (lower - upper)) * (sign / QUANTIZATION_SCALE);
        }
    }

    /** Returns {@code position} relative to the first cell's center, clamped so that both adjacent cells exist. */
    private static float toSampleCoordinate(float position, int cellCount) {
        return position < 0.5f ? 0 : position > cellCount - 0.501f ? cellCount - 1.001f : position - 0.5f;
    }

    private static byte quantize(float displacement) {
        return (byte) (Math.signum(displacement)
                * Math.min(Byte.MAX_VALUE, Math.round(Math.sqrt(Math.abs(displacement) * QUANTIZATION_SCALE))));
    }

    private static int signedSquare(byte root) {
        return root * Math.abs(root);
    }
}
