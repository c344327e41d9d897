package org.fewclicks.flow;

import static org.fewclicks.kernel.PatchMatcher.SIDE;

import java.util.Arrays;
import org.fewclicks.kernel.Filter;
import org.fewclicks.kernel.PatchMatcher;
import org.fewclicks.kernel.VectorOps;

/**
 * Aligns overlapping patches of one image with the next by inverse Lucas-Kanade steps, and averages their displacements
 * into a dense flow. Residuals are taken relative to their mean, for invariance to brightness.
 */
final class PatchSearch {
    private static final int PATCH_STRIDE = SIDE / 2;
    private static final int PATCH_AREA = SIDE * SIDE;

    /** In each of two passes over the patches. */
    private static final int ITERATION_COUNT = 2;

    /** The fraction of a Gauss-Newton step that is taken. Full steps would fit the noise of weakly textured patches. */
    private static final float STEP_FRACTION = 0.45f;

    /** Added to the diagonal of each patch's Hessian, in squared levels per pixel. */
    private static final float DAMPING = 1;

    /** Turns central differences into Sobel derivatives, in levels per pixel. */
    private static final Filter SOBEL_SMOOTHING = new Filter(1, offset -> offset == 0 ? 0.25 : 0.125);

    private static final class Patch {
        final int x;
        final int y;
        final float[] gradientSums = new float[PatchMatcher.SUM_COUNT];
        float u;
        float v;

        /** The sum of squared residuals at ({@link #u}, {@link #v}), and half its derivatives. */
        float cost;

        float slopeX;
        float slopeY;

        Patch(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    private final PaddedLayout layout;
    private final float[] before;
    private final float[] u;
    private final float[] v;
    private final float[] gradientX;
    private final float[] gradientY;
    private final float[] buffer;
    private final PatchMatcher matcher;
    private final int columnCount;
    private final Patch[] patches;
    private final float[] residualSums = new float[PatchMatcher.SUM_COUNT];

    /** @param layout of all planes, with a margin of {@link PatchMatcher#SIDE}; {@code u} and {@code v} receive the flow */
    PatchSearch(PaddedLayout layout, float[] before, float[] after, float[] u, float[] v) {
        this.layout = layout;
        this.before = before;
        this.u = u;
        this.v = v;
        gradientX = layout.allocatePlane();
        gradientY = layout.allocatePlane();
        buffer = layout.allocatePlane();
        matcher = new PatchMatcher(before, gradientX, gradientY, after, layout.getStride());
        int maxX = layout.size().width() - SIDE;
        int maxY = layout.size().height() - SIDE;
        columnCount = Math.ceilDiv(maxX, PATCH_STRIDE) + 1;
        patches = new Patch[columnCount * (Math.ceilDiv(maxY, PATCH_STRIDE) + 1)];
        Arrays.setAll(
                patches,
                i -> new Patch(
                        Math.min(maxX, i % columnCount * PATCH_STRIDE),
                        Math.min(maxY, i / columnCount * PATCH_STRIDE)));
    }

    void initializeAtRest() {
        for (Patch patch : patches) {
            patch.u = 0;
            patch.v = 0;
        }
    }

    /** Starts each patch at the flow that the level of half the size has at its center. */
    void initializeFromCoarser(PaddedLayout coarser, float[] coarserU, float[] coarserV) {
        for (Patch patch : patches) {
            float x = (patch.x + SIDE / 2f) / 2 - 0.5f;
            float y = (patch.y + SIDE / 2f) / 2 - 0.5f;
            patch.u = 2 * coarser.sample(coarserU, x, y);
            patch.v = 2 * coarser.sample(coarserV, x, y);
        }
    }

    void computeFlow() {
        VectorOps.computeCentralDifference(before, 1, buffer);
        SOBEL_SMOOTHING.apply(buffer, layout.getStride(), gradientX);
        VectorOps.computeCentralDifference(before, layout.getStride(), buffer);
        SOBEL_SMOOTHING.apply(buffer, 1, gradientY);
        for (Patch patch : patches) {
            matcher.sumGradients(layout.indexOf(patch.x, patch.y), patch.gradientSums);
            patch.cost = Float.POSITIVE_INFINITY;
            tryDisplacement(patch, patch.u, patch.v);
        }
        for (int i = 0; i < patches.length; i++) {
            alignPatch(i, -1);
        }
        for (int i = patches.length - 1; i >= 0; i--) {
            alignPatch(i, 1);
        }
        averageDisplacements();
    }

    /** Tries the displacements of the two neighbors in {@code direction}, which are already aligned, and then descends. */
    private void alignPatch(int index, int direction) {
        Patch patch = patches[index];
        int column = index % columnCount + direction;
        if (column >= 0 && column < columnCount) {
            tryDisplacement(patch, patches[index + direction].u, patches[index + direction].v);
        }
        int vertical = index + direction * columnCount;
        if (vertical >= 0 && vertical < patches.length) {
            tryDisplacement(patch, patches[vertical].u, patches[vertical].v);
        }
        float xx = patch.gradientSums[2] + DAMPING;
        float xy = patch.gradientSums[3];
        float yy = patch.gradientSums[4] + DAMPING;
        float scale = STEP_FRACTION / (xx * yy - xy * xy);
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            float stepX = scale * (yy * patch.slopeX - xy * patch.slopeY);
            float stepY = scale * (xx * patch.slopeY - xy * patch.slopeX);
            if (!(stepX * stepX + stepY * stepY < PATCH_AREA)
                    || !tryDisplacement(patch, patch.u - stepX, patch.v - stepY)) {
                break;
            }
        }
    }

    /** Moves {@code patch} to the displacement, limited to the margin, if that lowers its cost. Returns whether it did. */
    private boolean tryDisplacement(Patch patch, float requestedU, float requestedV) {
        float newU = limitDisplacement(requestedU, patch.x, layout.size().width());
        float newV = limitDisplacement(requestedV, patch.y, layout.size().height());
        matcher.sumResiduals(layout.indexOf(patch.x, patch.y), newU, newV, residualSums);
        float mean = residualSums[0] / PATCH_AREA;
        float cost = residualSums[1] - mean * residualSums[0];
        if (!(cost < patch.cost)) {
            return false;
        }
        patch.u = newU;
        patch.v = newV;
        patch.cost = cost;
        patch.slopeX = residualSums[2] - mean * patch.gradientSums[0];
        patch.slopeY = residualSums[3] - mean * patch.gradientSums[1];
        return true;
    }

    private static float limitDisplacement(float displacement, int position, int length) {
        int min = -SIDE - position;
        int max = length - 1 - position;
        return displacement < min ? min : displacement > max ? max : displacement;
    }

    private void averageDisplacements() {
        float[] weights = buffer;
        // This leaves the flow in the margin at 0.
        Arrays.fill(weights, Float.MIN_NORMAL);
        Arrays.fill(u, 0);
        Arrays.fill(v, 0);
        for (Patch patch : patches) {
            matcher.addVotes(layout.indexOf(patch.x, patch.y), patch.u, patch.v, weights, u, v);
        }
        for (int i = 0; i < weights.length; i++) {
            u[i] /= weights[i];
            v[i] /= weights[i];
        }
    }
}
