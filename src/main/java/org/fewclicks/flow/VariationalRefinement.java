package org.fewclicks.flow;

import java.util.Arrays;
import org.fewclicks.kernel.FlowEquations;
import org.fewclicks.kernel.FlowEquations.Constraint;
import org.fewclicks.kernel.VectorOps;

/**
 * Refines a flow in place, toward constant brightness, a constant gradient and low total variation (Brox et al., ECCV
 * 2004), with the normalized data terms of Kroeger et al. (2016).
 */
final class VariationalRefinement {
    private static final float BRIGHTNESS_WEIGHT = 2.5f;
    private static final float GRADIENT_WEIGHT = 5;
    private static final float SMOOTHNESS_WEIGHT = 10;
    private static final int REWEIGHTING_COUNT = 3;
    private static final int SWEEP_COUNT = 5;

    private final PaddedLayout layout;
    private final float[] before;
    private final float[] after;
    private final float[] u;
    private final float[] v;
    private final float[] initialU;
    private final float[] initialV;
    private final float[] meanImage;
    private final float[] hasRight;
    private final float[] hasLower;
    private final Constraint brightness;
    private final Constraint gradientX;
    private final Constraint gradientY;
    private final FlowEquations equations;

    VariationalRefinement(PaddedLayout layout, float[] before, float[] after, float[] u, float[] v) {
        this.layout = layout;
        this.before = before;
        this.after = after;
        this.u = u;
        this.v = v;
        initialU = layout.allocatePlane();
        initialV = layout.allocatePlane();
        meanImage = layout.allocatePlane();
        hasRight = layout.allocatePlane();
        hasLower = layout.allocatePlane();
        brightness = allocateConstraint();
        gradientX = allocateConstraint();
        gradientY = allocateConstraint();
        int width = layout.size().width();
        int height = layout.size().height();
        for (int y = 0; y < height; y++) {
            Arrays.fill(hasRight, layout.indexOf(0, y), layout.indexOf(width - 1, y), 1);
            Arrays.fill(hasLower, layout.indexOf(0, y), layout.indexOf(width, y), y + 1 < height ? 1 : 0);
        }
        equations =
                new FlowEquations(u, v, layout.getStride(), layout.indexOf(0, 0), layout.indexOf(width, height - 1));
    }

    void refineFlow() {
        System.arraycopy(u, 0, initialU, 0, u.length);
        System.arraycopy(v, 0, initialV, 0, v.length);
        linearizeConstraints();
        for (int round = 0; round < REWEIGHTING_COUNT; round++) {
            equations.reset(initialU, initialV);
            equations.addDataTerm(BRIGHTNESS_WEIGHT, brightness);
            equations.addDataTerm(GRADIENT_WEIGHT, gradientX, gradientY);
            equations.addSmoothnessTerm(SMOOTHNESS_WEIGHT, hasRight, hasLower);
            equations.solve(SWEEP_COUNT);
        }
    }

    /** The central differences are not halved, which damps each update. */
    private void linearizeConstraints() {
        for (int y = 0; y < layout.size().height(); y++) {
            warpRow(y);
        }
        computeDifferences(meanImage, brightness.x(), brightness.y());
        computeDifferences(brightness.x(), gradientX.x(), gradientX.y());
        computeDifferences(brightness.y(), gradientY.x(), gradientY.y());
        computeDifferences(brightness.offset(), gradientX.offset(), gradientY.offset());
        equations.normalize(brightness);
        equations.normalize(gradientX);
        equations.normalize(gradientY);
    }

    private void warpRow(int y) {
        float[] difference = brightness.offset();
        for (int x = 0, index = layout.indexOf(0, y); x < layout.size().width(); x++, index++) {
            float warped = layout.sample(after, x + u[index], y + v[index]);
            meanImage[index] = (warped + before[index]) / 2;
            difference[index] = warped - before[index];
        }
    }

    private void computeDifferences(float[] plane, float[] differencesX, float[] differencesY) {
        layout.replicateBorder(plane);
        VectorOps.computeCentralDifference(plane, 1, differencesX);
        VectorOps.computeCentralDifference(plane, layout.getStride(), differencesY);
    }

    private Constraint allocateConstraint() {
        return new Constraint(layout.allocatePlane(), layout.allocatePlane(), layout.allocatePlane());
    }
}
