package org.fewclicks.nn;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.flow.FlowField;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.flow.OpticalFlow;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.jspecify.annotations.Nullable;

/**
 * Two input channels derived from an object's first mask: the mask propagated by optical flow, and the foreground
 * probability of each pixel's color.
 */
final class MaskPriorChannels {
    static final int CHANNEL_COUNT = 2;

    /** Scales probabilities to the variance of the other channels. */
    static final float GAIN = 2;

    /** The quantization of the color histograms. */
    private static final int BITS_PER_CHANNEL = 4;

    /** In pixels. A larger forward-backward flow error marks a pixel as newly disoccluded. */
    private static final float MAX_FORWARD_BACKWARD_ERROR = 1;

    private final Size size;
    private final List<byte[]> frames = new ArrayList<>();
    private final float[] foregroundHistogram = new float[1 << (3 * BITS_PER_CHANNEL)];
    private final float[] backgroundHistogram = new float[foregroundHistogram.length];
    private float[] propagatedMask;
    private @Nullable GrayImage previousFrame;

    private MaskPriorChannels(Mask firstMask, Size size) {
        this.size = size;
        propagatedMask = Heatmap.fromMask(firstMask, size).values();
    }

    /** The channels of each frame from {@code firstFrame}, the frame of {@code firstMask}. */
    static List<byte[]> computeChannels(Video video, int firstFrame, Mask firstMask, Size size) {
        MaskPriorChannels prior = new MaskPriorChannels(firstMask, size);
        video.read(size, (frame, frameIndex) -> {
            if (frameIndex >= firstFrame) {
                prior.addFrame(frame);
            }
        });
        return prior.frames;
    }

    private void addFrame(Frame frame) {
        GrayImage gray = GrayImage.of(frame);
        if (previousFrame == null) {
            buildColorHistograms(frame);
        } else {
            propagateMask(
                    OpticalFlow.FAST_DIS.computeFlow(gray, previousFrame),
                    OpticalFlow.FAST_DIS.computeFlow(previousFrame, gray),
                    frame);
        }
        previousFrame = gray;
        byte[] pixels = new byte[size.area() * CHANNEL_COUNT];
        for (int cell = 0; cell < propagatedMask.length; cell++) {
            pixels[cell * CHANNEL_COUNT] = InputTensor.quantize(GAIN * propagatedMask[cell]);
            pixels[cell * CHANNEL_COUNT + 1] = InputTensor.quantize(GAIN * computeColorProbability(frame, cell));
        }
        frames.add(pixels);
    }

    private void buildColorHistograms(Frame frame) {
        float area = 0;
        for (float coverage : propagatedMask) {
            area += coverage;
        }
        for (int cell = 0; cell < propagatedMask.length; cell++) {
            foregroundHistogram[quantizeColor(frame, cell)] += propagatedMask[cell] / (area + 1);
            backgroundHistogram[quantizeColor(frame, cell)] +=
                    (1 - propagatedMask[cell]) / (propagatedMask.length - area + 1);
        }
    }

    /** The foreground probability of a cell's color under equal priors; 0.3 for a color that the first frame lacks. */
    private float computeColorProbability(Frame frame, int cell) {
        int colorBin = quantizeColor(frame, cell);
        return (foregroundHistogram[colorBin] + 0.3f / propagatedMask.length)
                / (foregroundHistogram[colorBin] + backgroundHistogram[colorBin] + 1f / propagatedMask.length);
    }

    /** The propagated value of a disoccluded pixel is multiplied by its color's foreground probability. */
    private void propagateMask(FlowField backwardFlow, FlowField forwardFlow, Frame frame) {
        float[] next = new float[propagatedMask.length];
        for (int row = 0, cell = 0; row < size.height(); row++) {
            for (int column = 0; column < size.width(); column++, cell++) {
                float x = column + 0.5f + backwardFlow.u()[cell];
                float y = row + 0.5f + backwardFlow.v()[cell];
                float errorX = backwardFlow.u()[cell] + forwardFlow.sample(forwardFlow.u(), x, y);
                float errorY = backwardFlow.v()[cell] + forwardFlow.sample(forwardFlow.v(), x, y);
                boolean isConsistent =
                        errorX * errorX + errorY * errorY < MAX_FORWARD_BACKWARD_ERROR * MAX_FORWARD_BACKWARD_ERROR;
                next[cell] = backwardFlow.sample(propagatedMask, x, y)
                        * (isConsistent ? 1 : computeColorProbability(frame, cell));
            }
        }
        propagatedMask = next;
    }

    private static int quantizeColor(Frame frame, int cell) {
        int colorBin = 0;
        for (int channel = 0; channel < InputPreprocessor.COLOR_CHANNEL_COUNT; channel++) {
            colorBin = (colorBin << BITS_PER_CHANNEL)
                    | ((frame.bgr()[cell * InputPreprocessor.COLOR_CHANNEL_COUNT + channel] & 0xff)
                            >> (Byte.SIZE - BITS_PER_CHANNEL));
        }
        return colorBin;
    }
}
