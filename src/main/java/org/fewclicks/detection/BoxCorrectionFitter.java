package org.fewclicks.detection;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;

/**
 * Fits each class's {@link BoxCorrection} by medians. A class has few drawn boxes, so all classes share the slope, and the
 * other parameters are shrunk toward those of all classes.
 */
final class BoxCorrectionFitter {
    /** The estimate for all classes counts as this many examples of each class. */
    private static final double RATIO_PRIOR_WEIGHT = 6;

    /** The same for the shift, which differs between instances far more than between classes. */
    private static final double SHIFT_PRIOR_WEIGHT = 20;

    /** The slope 0 counts as this many examples. */
    private static final double SLOPE_PRIOR_WEIGHT = 5;

    private static final double MIN_SLOPE = -0.6;

    /** Two boxes whose logarithmic sides differ by less say nothing about the slope. */
    private static final double MIN_LOG_SIDE_DIFFERENCE = 0.3;

    /** The slope takes quadratic time, so it is estimated from a sample. */
    private static final int MAX_SLOPE_EXAMPLE_COUNT = 300;

    /** A track's box and the drawn one on the same frame. */
    record BoxPair(Box trackBox, Box drawnBox, Size frameSize) {}

    private record Example(double shift, double logSide, double logRatio) {}

    private final AxisFitter fitterX;
    private final AxisFitter fitterY;

    /** @param allPairs of all classes */
    BoxCorrectionFitter(List<BoxPair> allPairs) {
        fitterX = new AxisFitter(box -> box.center().x(), Box::width, allPairs);
        fitterY = new AxisFitter(box -> box.center().y(), Box::height, allPairs);
    }

    /** Returns the identity if no class has a drawn box. */
    BoxCorrection fitClass(List<BoxPair> classPairs) {
        return new BoxCorrection(fitterX.fitClass(classPairs), fitterY.fitClass(classPairs));
    }

    private static final class AxisFitter {
        private final ToDoubleFunction<Box> center;
        private final ToDoubleFunction<Box> side;
        private final List<Example> allExamples;
        private final double slope;

        AxisFitter(ToDoubleFunction<Box> center, ToDoubleFunction<Box> side, List<BoxPair> allPairs) {
            this.center = center;
            this.side = side;
            allExamples = measurePairs(allPairs);
            slope = fitSlope(allExamples);
        }

        BoxCorrection.Axis fitClass(List<BoxPair> pairs) {
            List<Example> examples = measurePairs(pairs);
            return new BoxCorrection.Axis(
                    shrinkMedian(examples, Example::shift, SHIFT_PRIOR_WEIGHT),
                    shrinkMedian(examples, example -> example.logRatio - slope * example.logSide, RATIO_PRIOR_WEIGHT),
                    slope);
        }

        private List<Example> measurePairs(List<BoxPair> pairs) {
            return pairs.stream()
                    .map(pair -> {
                        double trackSide = side.applyAsDouble(pair.trackBox);
                        return new Example(
                                (center.applyAsDouble(pair.drawnBox) - center.applyAsDouble(pair.trackBox)) / trackSide,
                                BoxCorrection.computeLogSide(trackSide, pair.frameSize),
                                Math.log(side.applyAsDouble(pair.drawnBox) / trackSide));
                    })
                    .toList();
        }

        private double shrinkMedian(List<Example> examples, ToDoubleFunction<Example> value, double priorWeight) {
            double prior = computeMedian(allExamples.stream().mapToDouble(value).toArray());
            double median = computeMedian(examples.stream().mapToDouble(value).toArray());
            return prior + (median - prior) * examples.size() / (examples.size() + priorWeight);
        }
    }

    /** The median of the slopes between two examples (Theil 1950, Sen 1968), from {@link #MIN_SLOPE} to 0. */
    private static double fitSlope(List<Example> examples) {
        List<Example> sample = EvenSampler.selectEvenly(examples, MAX_SLOPE_EXAMPLE_COUNT);
        DoubleArrayList slopes = new DoubleArrayList();
        for (Example smaller : sample) {
            for (Example larger : sample) {
                if (larger.logSide - smaller.logSide > MIN_LOG_SIDE_DIFFERENCE) {
                    slopes.add((larger.logRatio - smaller.logRatio) / (larger.logSide - smaller.logSide));
                }
            }
        }
        return Math.clamp(computeMedian(slopes.toDoubleArray()), MIN_SLOPE, 0)
                * examples.size()
                / (examples.size() + SLOPE_PRIOR_WEIGHT);
    }

    private static double computeMedian(double[] values) {
        return values.length == 0 ? 0 : StatUtils.percentile(values, 50);
    }
}
