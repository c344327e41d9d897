package org.fewclicks.nn;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.fewclicks.flow.CameraMotion;
import org.fewclicks.flow.FlowField;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.flow.OpticalFlow;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.AreaResampler;
import org.fewclicks.video.Frame;
import org.fewclicks.video.FrameReader;
import org.fewclicks.video.Video;

/**
 * Computes the network's input. The channels of a pixel are its color; its optical flow and speed after camera motion
 * compensation; and its mean speed over a short and a long window, standardized per frame.
 */
public final class InputPreprocessor {
    static final int COLOR_CHANNEL_COUNT = 3;
    static final int FLOW_X_CHANNEL = 3;
    static final int FLOW_Y_CHANNEL = 4;
    public static final int CHANNEL_COUNT = 8;

    private static final int SPEED_CHANNEL = 5;
    private static final int SHORT_MEAN_CHANNEL = 6;
    private static final int LONG_MEAN_CHANNEL = 7;
    private static final int SHORT_MEAN_RADIUS = 3;
    private static final int LONG_MEAN_RADIUS = 20;

    /** Frames are decoded at this multiple of the input size, at which optical flow still resolves limbs. */
    private static final int OVERSAMPLING = 2;

    /** The noise level of the flow, as a fraction of the frame width. */
    private static final float FLOW_NOISE_FRACTION = 0.001f;

    /** The inlier threshold of the camera's homography, as a fraction of the frame width. */
    private static final double HOMOGRAPHY_TOLERANCE = 0.003;

    private final Size size;
    private final List<byte[]> frames = new ArrayList<>();
    private final List<float[]> speeds = new ArrayList<>();

    private InputPreprocessor(Size size) {
        this.size = size;
    }

    /** Computes the flow too. */
    public static InputTensor preprocessVideo(Video video, Size size) {
        InputPreprocessor preprocessor = new InputPreprocessor(size);
        List<FlowField> flows = new ArrayList<>();
        Deque<GrayImage> grayFrames = new ArrayDeque<>();
        video.read(new Size(OVERSAMPLING * size.width(), OVERSAMPLING * size.height()), (frame, _) -> {
            preprocessor.addColors(frame);
            grayFrames.add(GrayImage.of(frame));
            if (grayFrames.size() > 1) {
                flows.add(computeResidualFlow(grayFrames.removeFirst(), grayFrames.getLast())
                        .resize(size));
            }
        });
        return preprocessor.finishTensor(flows);
    }

    /** Uses a flow that is already computed.
     *
     * @param frameSize the size at which {@code frames} needs no scaling
     * @param flows the camera-compensated flow of each frame but the last, at {@code size}
     */
    public static InputTensor preprocessFrames(FrameReader frames, Size frameSize, List<FlowField> flows, Size size) {
        InputPreprocessor preprocessor = new InputPreprocessor(size);
        frames.read(frameSize, _ -> true, (frame, _) -> preprocessor.addColors(frame));
        return preprocessor.finishTensor(flows);
    }

    private static FlowField computeResidualFlow(GrayImage from, GrayImage to) {
        return CameraMotion.compensate(
                OpticalFlow.FAST_DIS,
                OpticalFlow.FAST_DIS.computeFlow(from, to),
                from,
                HOMOGRAPHY_TOLERANCE * from.size().width());
    }

    private InputTensor finishTensor(List<FlowField> flows) {
        for (int frame = 0; frame < frames.size(); frame++) {
            // The last frame has no successor, and repeats the previous flow.
            writeMotion(
                    flows.isEmpty() ? FlowField.createZero(size) : flows.get(Math.min(frame, flows.size() - 1)),
                    frames.get(frame));
        }
        writeMeanSpeed(SHORT_MEAN_CHANNEL, SHORT_MEAN_RADIUS);
        writeMeanSpeed(LONG_MEAN_CHANNEL, LONG_MEAN_RADIUS);
        return new InputTensor(size, frames);
    }

    /** Standardizes the colors per frame, for invariance to exposure. */
    private void addColors(Frame frame) {
        Frame resized = AreaResampler.resize(frame, size);
        byte[] bgr = resized.bgr();
        Frame.Statistics statistics = resized.computeStatistics();
        double mean = statistics.mean();
        float stdDev = (float) Math.sqrt(statistics.variance() + 100);
        byte[] pixels = new byte[size.area() * CHANNEL_COUNT];
        for (int cell = 0; cell < size.area(); cell++) {
            float blue = bgr[cell * COLOR_CHANNEL_COUNT] & 0xff;
            float green = bgr[cell * COLOR_CHANNEL_COUNT + 1] & 0xff;
            float red = bgr[cell * COLOR_CHANNEL_COUNT + 2] & 0xff;
            // Luminance and two opponent channels, which are amplified because their variance is much lower.
            pixels[cell * CHANNEL_COUNT] = InputTensor.quantize(((blue + green + red) / 3 - (float) mean) / stdDev);
            pixels[cell * CHANNEL_COUNT + 1] = InputTensor.quantize(2 * (red - green) / stdDev);
            pixels[cell * CHANNEL_COUNT + 2] = InputTensor.quantize(((red + green) / 2 - blue) * 1.5f / stdDev);
        }
        frames.add(pixels);
    }

    private void writeMotion(FlowField motion, byte[] pixels) {
        float[] speed = new float[size.area()];
        float noise = FLOW_NOISE_FRACTION * size.width();
        for (int cell = 0; cell < speed.length; cell++) {
            float u = motion.u()[cell] / noise;
            float v = motion.v()[cell] / noise;
            float length = (float) Math.sqrt(u * u + v * v);
            speed[cell] = (float) Math.log1p(length);
            pixels[cell * CHANNEL_COUNT + FLOW_X_CHANNEL] = InputTensor.quantize(2 * u / (length + 2));
            pixels[cell * CHANNEL_COUNT + FLOW_Y_CHANNEL] = InputTensor.quantize(2 * v / (length + 2));
            pixels[cell * CHANNEL_COUNT + SPEED_CHANNEL] = InputTensor.quantize(speed[cell] - 1);
        }
        speeds.add(speed);
    }

    private void writeMeanSpeed(int channel, int radius) {
        double[] sums = new double[size.area()];
        for (int frame = -radius; frame < frames.size(); frame++) {
            accumulateSpeed(sums, frame + radius, 1);
            accumulateSpeed(sums, frame - radius - 1, -1);
            if (frame >= 0) {
                int count = Math.min(frames.size() - 1, frame + radius) - Math.max(0, frame - radius) + 1;
                writeStandardized(sums, 0.05 * count, frames.get(frame), channel);
            }
        }
    }

    private void accumulateSpeed(double[] sums, int frame, int sign) {
        if (frame >= 0 && frame < speeds.size()) {
            float[] speed = speeds.get(frame);
            for (int cell = 0; cell < sums.length; cell++) {
                sums[cell] += sign * speed[cell];
            }
        }
    }

    private static void writeStandardized(double[] values, double minStdDev, byte[] pixels, int channel) {
        double mean = 0;
        double meanSquare = 0;
        for (double value : values) {
            mean += value / values.length;
            meanSquare += value * value / values.length;
        }
        double stdDev = Math.sqrt(meanSquare - mean * mean + minStdDev * minStdDev);
        for (int cell = 0; cell < values.length; cell++) {
            pixels[cell * CHANNEL_COUNT + channel] =
                    InputTensor.quantize((float) ((values[cell] - mean) / stdDev * 0.8));
        }
    }
}
