package org.fewclicks.labeling;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/**
 * Simulates point annotations from ground truth (Mettes and Snoek, Sections 6.3 and 6.4).
 *
 * @param stride the number of frames between consecutive points
 * @param noiseStdDev the standard deviation of the Gaussian noise on each coordinate, in pixels
 */
public record PointSampler(
        @ExternalName("stride") int stride,
        @ExternalName("noise") double noiseStdDev,

        @ExternalName(value = "clicks", omitFromHashAt = "exact")
        Precision precision) {
    /** An inexact click is this far from the box's center at most, as a fraction of the box's side. */
    private static final double MAX_INEXACT_OFFSET = 0.15;

    /** Where the simulated annotator clicks. */
    public enum Precision {
        /** At the box's center, starting on any frame. */
        @ExternalName("exact")
        EXACT,
        /** At 35 to 65% of the box's width and height. An instance's only click is in the middle half of its frames. */
        @ExternalName("inexact")
        INEXACT
    }

    public PointSampler(int stride, double noiseStdDev) {
        this(stride, noiseStdDev, Precision.EXACT);
    }

    public PointSampler {
        Preconditions.checkRange("stride", stride, 1, 1_000_000);
        Preconditions.checkRange("noise", noiseStdDev, 0, 10_000);
    }

    /** Returns the center of each box of {@code tube}. */
    public static List<FramePoint> extractCenters(Tube tube) {
        return IntStream.range(0, tube.length())
                .mapToObj(i -> new FramePoint(tube.frame(i), tube.box(i).center()))
                .toList();
    }

    /**
     * Samples points {@code stride} frames apart from a seeded offset. An instance shorter than the stride still gets
     * one point. Noisy points are clamped to {@code frameSize}, as real clicks are.
     */
    public PointInstance samplePoints(PointInstance instance, Size frameSize, long seed) {
        return samplePoints(instance, List.of(), frameSize, seed);
    }

    /** The same, where {@code groundTruth} may hold the boxes of {@code instance}, within which inexact clicks vary. */
    public PointInstance samplePoints(PointInstance instance, List<Instance> groundTruth, Size frameSize, long seed) {
        List<FramePoint> points = instance.points();
        SplittableRandom random =
                RandomStreams.createStream(seed, "clicks", instance.video(), instance.label(), instance.track());
        int first = points.get(0).frame();
        int frameCount = points.getLast().frame() - first + 1;
        boolean isInexact = precision == Precision.INEXACT;
        long nextFrame = (long) first
                + (isInexact && stride >= frameCount
                        ? random.nextInt(frameCount / 4, frameCount - frameCount / 4)
                        : random.nextInt(Math.min(stride, frameCount)));
        Optional<Tube> boxes = groundTruth.stream()
                .filter(truth -> isInexact
                        && truth.label().equals(instance.label())
                        && truth.track().equals(instance.track()))
                .map(Instance::tube)
                .findFirst();
        List<FramePoint> sampled = new ArrayList<>();
        for (FramePoint point : points) {
            if (point.frame() >= nextFrame) {
                nextFrame = (long) point.frame() + stride;
                Point click = boxes.map(tube -> sampleNearCenter(tube.interpolateBox(point.frame()), random))
                        .orElse(point.point());
                sampled.add(
                        new FramePoint(point.frame(), noiseStdDev == 0 ? click : addNoise(click, frameSize, random)));
            }
        }
        return new PointInstance(instance.video(), instance.label(), instance.track(), sampled);
    }

    private static Point sampleNearCenter(Box box, SplittableRandom random) {
        return new Point(
                box.center().x() + box.width() * random.nextDouble(-MAX_INEXACT_OFFSET, MAX_INEXACT_OFFSET),
                box.center().y() + box.height() * random.nextDouble(-MAX_INEXACT_OFFSET, MAX_INEXACT_OFFSET));
    }

    private Point addNoise(Point point, Size frameSize, SplittableRandom random) {
        return new Point(
                Math.clamp(random.nextGaussian(point.x(), noiseStdDev), 0, frameSize.width()),
                Math.clamp(random.nextGaussian(point.y(), noiseStdDev), 0, frameSize.height()));
    }
}
