package org.fewclicks.flow;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.fewclicks.kernel.Filter;

/** The coefficients of x, y, x², xy and y² of the least-squares quadratic fit to each pixel's neighborhood. */
@SuppressWarnings("ArrayRecordComponent")
record PolynomialExpansion(PaddedLayout layout, float[] x, float[] y, float[] xx, float[] xy, float[] yy) {
    static final int RADIUS = 7;

    private static final double SIGMA = 1.5;
    private static final double MEAN_SQUARE = computeWeightedSum(x -> x * x) / computeWeightedSum(x -> 1);

    // Under a Gaussian weight, 1, x and x² - mean(x²) are orthogonal, so each coefficient is a separable filter.
    private static final Filter CONSTANT = createProjectionFilter(x -> 1);
    private static final Filter LINEAR = createProjectionFilter(x -> x);
    private static final Filter QUADRATIC = createProjectionFilter(x -> x * x - MEAN_SQUARE);

    /** @param layout a layout with a margin of at least {@link #RADIUS} */
    static PolynomialExpansion of(PaddedLayout layout, float[] pixels) {
        float[] image = layout.replicateBorder(layout.pad(pixels));
        float[] verticalPass = CONSTANT.apply(image, layout.getStride(), layout.allocatePlane());
        float[] x = LINEAR.apply(verticalPass, 1, layout.allocatePlane());
        float[] xx = QUADRATIC.apply(verticalPass, 1, layout.allocatePlane());
        LINEAR.apply(image, layout.getStride(), verticalPass);
        float[] y = CONSTANT.apply(verticalPass, 1, layout.allocatePlane());
        float[] xy = LINEAR.apply(verticalPass, 1, layout.allocatePlane());
        QUADRATIC.apply(image, layout.getStride(), verticalPass);
        return new PolynomialExpansion(layout, x, y, xx, xy, CONSTANT.apply(verticalPass, 1, image));
    }

    private static Filter createProjectionFilter(IntToDoubleFunction basis) {
        double norm = computeWeightedSum(x -> basis.applyAsDouble(x) * basis.applyAsDouble(x));
        return new Filter(RADIUS, x -> computeGaussianWeight(x) * basis.applyAsDouble(x) / norm);
    }

    private static double computeWeightedSum(IntToDoubleFunction term) {
        return IntStream.rangeClosed(-RADIUS, RADIUS)
                .mapToDouble(x -> computeGaussianWeight(x) * term.applyAsDouble(x))
                .sum();
    }

    private static double computeGaussianWeight(int x) {
        return StrictMath.exp(-x * x / (2 * SIGMA * SIGMA));
    }
}
