package org.fewclicks.flow;

import java.util.Arrays;
import java.util.Optional;

/**
 * Removes camera motion from optical flow, modeled as a RANSAC homography (Wang and Schmid 2013). Unlike in that paper,
 * the matches come only from the flow, and the homography's motion is subtracted instead of recomputing the flow on a
 * warped frame.
 */
public final class CameraMotion {
    /** A homography requires more matches than this. */
    private static final int MATCH_COUNT_THRESHOLD = 50;
    /** A homography requires more inliers than this. */
    private static final int INLIER_COUNT_THRESHOLD = 25;

    private static final int GRID_SIDE = 16;

    /** The minimum corner response of a match, as a fraction of the frame's maximum response. */
    private static final float MIN_CORNER_QUALITY = 0.001f;

    private CameraMotion() {}

    /**
     * Returns the residual flow, or {@code flow} itself if no homography is found.
     * @param method the one that computed {@code flow}
     *
     * @param previousFrame the earlier frame of the pair, at the size of {@code flow}
     * @param tolerance the maximum reprojection error of an inlier, in pixels of {@code flow}
     */
    public static FlowField compensate(OpticalFlow method, FlowField flow, GrayImage previousFrame, double tolerance) {
        return estimateHomography(method, flow, selectCorners(previousFrame), tolerance)
                .map(h -> subtractHomography(flow, h))
                .orElse(flow);
    }

    /** Returns the pixel index of the strongest corner per grid cell, so that matches do not cluster on the actor. */
    private static int[] selectCorners(GrayImage frame) {
        float[] response = frame.computeCornerResponse();
        int width = frame.size().width();
        int height = frame.size().height();
        int[] corners = new int[GRID_SIDE * GRID_SIDE];
        float maxResponse = 0;
        for (int cell = 0; cell < corners.length; cell++) {
            int left = cell % GRID_SIDE * width / GRID_SIDE;
            int right = (cell % GRID_SIDE + 1) * width / GRID_SIDE;
            int top = cell / GRID_SIDE * height / GRID_SIDE;
            int bottom = (cell / GRID_SIDE + 1) * height / GRID_SIDE;
            int best = top * width + left;
            for (int y = top; y < bottom; y++) {
                for (int index = y * width + left; index < y * width + right; index++) {
                    best = response[index] > response[best] ? index : best;
                }
            }
            corners[cell] = best;
            maxResponse = Math.max(maxResponse, response[best]);
        }
        float minResponse = MIN_CORNER_QUALITY * maxResponse;
        return Arrays.stream(corners)
                .filter(index -> response[index] > minResponse)
                .toArray();
    }

    private static Optional<double[]> estimateHomography(
            OpticalFlow method, FlowField flow, int[] corners, double tolerance) {
        if (corners.length <= MATCH_COUNT_THRESHOLD) {
            return Optional.empty();
        }
        int width = flow.size().width();
        HomographyEstimator.Match[] matches = Arrays.stream(corners)
                .mapToObj(corner -> {
                    int x = corner % width;
                    int y = corner / width;
                    return new HomographyEstimator.Match(x, y, x + flow.u()[corner], y + flow.v()[corner]);
                })
                .toArray(HomographyEstimator.Match[]::new);
        return method.getHomographyFunction()
                .estimateHomography(matches, tolerance, INLIER_COUNT_THRESHOLD + 1)
                .filter(h -> hasPositiveDepth(h, width, flow.size().height()));
    }

    /** Rejects a homography whose horizon is in or near the frame: it is implausible, and would divide by zero. */
    private static boolean hasPositiveDepth(double[] h, int width, int height) {
        return h[8] + Math.min(0, h[6] * width) + Math.min(0, h[7] * height) > 0.5;
    }

    private static FlowField subtractHomography(FlowField flow, double[] h) {
        int width = flow.size().width();
        float[] u = new float[flow.u().length];
        float[] v = new float[u.length];
        for (int y = 0; y < flow.size().height(); y++) {
            for (int x = 0, index = y * width; x < width; x++, index++) {
                double scale = 1 / (h[6] * x + h[7] * y + h[8]);
                u[index] = flow.u()[index] - (float) ((h[0] * x + h[1] * y + h[2]) * scale - x);
                v[index] = flow.v()[index] - (float) ((h[3] * x + h[4] * y + h[5]) * scale - y);
            }
        }
        return new FlowField(flow.size(), u, v);
    }
}
