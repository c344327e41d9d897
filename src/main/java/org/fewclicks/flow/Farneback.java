package org.fewclicks.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.Filter;
import org.fewclicks.kernel.Warp;
import org.jspecify.annotations.Nullable;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/**
 * Coarse-to-fine optical flow by polynomial expansion (Farnebäck, SCIA 2003). It matches OpenCV with the settings of
 * improved dense trajectories, but expands each frame of a video only once. Not thread-safe.
 */
final class Farneback {
    /** The size ratio of consecutive pyramid levels. */
    private static final double PYRAMID_SCALE = Math.sqrt(0.5);

    private static final int MAX_LEVELS = 6;
    private static final int ITERATIONS = 2;

    /** The box filter over which the flow is assumed constant. */
    private static final Filter WINDOW = new Filter(5, x -> 0.1);

    /** Added to each determinant, so that the flow tends to 0 in textureless regions. */
    private static final float DAMPING = 1e-3f;

    /** The weight of a pixel's polynomial, indexed by its distance from the border in pixels. */
    private static final float[] BORDER_CERTAINTY = {0.14f, 0.14f, 0.4472f, 0.4472f, 0.4472f, 1};

    private @Nullable GrayImage previousFrame;
    private List<PolynomialExpansion> previousPyramid = List.of();

    FlowField computeFlow(GrayImage from, GrayImage to) {
        List<PolynomialExpansion> before = from.equals(previousFrame) ? previousPyramid : buildPyramid(from);
        List<PolynomialExpansion> after = buildPyramid(to);
        previousFrame = to;
        previousPyramid = after;
        Size size = before.getLast().layout().size();
        FlowField flow = FlowField.createZero(size);
        for (int level = before.size() - 1; level >= 0; level--) {
            Size levelSize = before.get(level).layout().size();
            if (!levelSize.equals(flow.size())) {
                flow = flow.resize(levelSize, 1 / PYRAMID_SCALE, 1 / PYRAMID_SCALE);
            }
            flow = new Level(before.get(level), after.get(level), flow).refine();
        }
        return flow;
    }

    /** Returns the levels from fine to coarse. Each is blurred with a sigma of half its increase in pixel size. */
    private static List<PolynomialExpansion> buildPyramid(GrayImage frame) {
        List<PolynomialExpansion> pyramid = new ArrayList<>();
        Size size = frame.size();
        try (OpenCv cv = new OpenCv()) {
            Mat image = cv.createMat();
            Mat blurred = cv.createMat();
            Mat downscaled = cv.createMat();
            cv.toMat(frame).convertTo(image, CvType.CV_32F);
            double minScale = (double) OpticalFlow.MIN_FRAME_SIDE / Math.min(size.width(), size.height());
            for (double scale = 1; scale >= minScale && pyramid.size() < MAX_LEVELS; scale *= PYRAMID_SCALE) {
                double sigma = (1 / scale - 1) / 2;
                int taps = Math.max(3, (int) Math.rint(5 * sigma) | 1);
                Size levelSize =
                        new Size((int) Math.rint(size.width() * scale), (int) Math.rint(size.height() * scale));
                Imgproc.GaussianBlur(image, blurred, OpenCv.toCvSize(new Size(taps, taps)), sigma);
                Imgproc.resize(blurred, downscaled, OpenCv.toCvSize(levelSize));
                pyramid.add(PolynomialExpansion.of(
                        new PaddedLayout(levelSize, PolynomialExpansion.RADIUS), OpenCv.toFloats(downscaled)));
            }
        }
        return pyramid;
    }

    /** The flow refinement on one pyramid level. */
    private static final class Level {
        private final PolynomialExpansion before;
        private final float[][] after;
        private final PaddedLayout layout;
        private final int width;
        private final int height;
        private final float[] u;
        private final float[] v;

        /** AᵀA and AᵀΔb of Equation 13. */
        private final float[][] terms = new float[5][];

        /** One row of the second frame's coefficients, warped by the current estimate. */
        private final float[][] warped;

        Level(PolynomialExpansion before, PolynomialExpansion after, FlowField estimate) {
            this.before = before;
            this.after = new float[][] {after.x(), after.y(), after.xx(), after.xy(), after.yy()};
            layout = before.layout();
            width = layout.size().width();
            height = layout.size().height();
            u = layout.pad(estimate.u());
            v = layout.pad(estimate.v());
            warped = new float[this.after.length][width + Warp.PADDING];
            Arrays.setAll(terms, i -> layout.allocatePlane());
        }

        FlowField refine() {
            Warp warp = new Warp(u, v, layout.getStride());
            for (int iteration = 0; iteration < ITERATIONS; iteration++) {
                for (int y = 0; y < height; y++) {
                    warp.sample(after, layout.indexOf(0, y), width, warped);
                    computeConstraints(y);
                }
                // The previous estimate is no longer needed, so u is reused as a scratch buffer.
                for (float[] term : terms) {
                    WINDOW.apply(WINDOW.apply(layout.replicateBorder(term), layout.getStride(), u), 1, term);
                }
                solve(terms[0], terms[1], terms[2], terms[3], terms[4], u);
                solve(terms[2], terms[1], terms[0], terms[4], terms[3], v);
            }
            return new FlowField(layout.size(), layout.crop(u), layout.crop(v));
        }

        /**
         * Computes the constraint A d = Δb (Equations 23 and 24) for row {@code y}. A pixel displaced outside the frame
         * uses only the first frame's coefficients.
         */
        private void computeConstraints(int y) {
            float[] g11 = terms[0], g12 = terms[1], g22 = terms[2], h1 = terms[3], h2 = terms[4];
            float rowCertainty = getCertainty(y, height);
            for (int x = 0, index = layout.indexOf(0, y); x < width; x++, index++) {
                float a11 = before.xx()[index], a12 = before.xy()[index], a22 = before.yy()[index];
                float b1 = before.x()[index], b2 = before.y()[index];
                float column = x + u[index];
                float row = y + v[index];
                if (column >= 0 && column < width - 1 && row >= 0 && row < height - 1) {
                    a11 = (a11 + warped[2][x]) / 2;
                    a12 = (a12 + warped[3][x]) / 2;
                    a22 = (a22 + warped[4][x]) / 2;
                    b1 -= warped[0][x];
                    b2 -= warped[1][x];
                }
                float certainty = rowCertainty * getCertainty(x, width);
                a11 *= certainty;
                a12 *= certainty / 2;
                a22 *= certainty;
                b1 = certainty * b1 / 2 + a11 * u[index] + a12 * v[index];
                b2 = certainty * b2 / 2 + a12 * u[index] + a22 * v[index];
                g11[index] = a11 * a11 + a12 * a12;
                g12[index] = a12 * (a11 + a22);
                g22[index] = a12 * a12 + a22 * a22;
                h1[index] = a11 * b1 + a12 * b2;
                h2[index] = a12 * b1 + a22 * b2;
            }
        }

        private static float getCertainty(int index, int length) {
            return BORDER_CERTAINTY[Math.min(BORDER_CERTAINTY.length - 1, Math.min(index, length - 1 - index))];
        }

        /** Solves Equation 13 for its first unknown, by Cramer's rule. */
        private static void solve(float[] g11, float[] g12, float[] g22, float[] h1, float[] h2, float[] out) {
            for (int i = 0; i < out.length; i++) {
                out[i] = (g22[i] * h1[i] - g12[i] * h2[i]) / (Math.abs(g11[i] * g22[i] - g12[i] * g12[i]) + DAMPING);
            }
        }
    }
}
