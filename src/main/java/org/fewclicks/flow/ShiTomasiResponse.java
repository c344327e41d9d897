package org.fewclicks.flow;

import org.fewclicks.kernel.Filter;

/** The minimum eigenvalue of the structure tensor of Sobel gradients in a 3x3 window (Shi and Tomasi 1994). */
final class ShiTomasiResponse {
    private static final Filter SMOOTHING = new Filter(1, x -> 2 - Math.abs(x));
    private static final Filter DERIVATIVE = new Filter(1, x -> x);
    private static final Filter BOX_SUM = new Filter(1, x -> 1);

    private ShiTomasiResponse() {}

    static float[] compute(GrayImage frame) {
        PaddedLayout layout = new PaddedLayout(frame.size(), 1);
        int stride = layout.getStride();
        float[] image = layout.reflectBorder(layout.pad(frame.toFloats()));
        float[] scratch = layout.allocatePlane();
        float[] xx = DERIVATIVE.apply(SMOOTHING.apply(image, stride, scratch), 1, layout.allocatePlane());
        float[] yy = SMOOTHING.apply(DERIVATIVE.apply(image, stride, scratch), 1, layout.allocatePlane());
        float[] xy = image;
        multiply(xx, yy, xy);
        multiply(xx, xx, xx);
        multiply(yy, yy, yy);
        for (float[] plane : new float[][] {xx, xy, yy}) {
            BOX_SUM.apply(BOX_SUM.apply(layout.reflectBorder(plane), stride, scratch), 1, plane);
        }
        computeMinEigenvalue(xx, xy, yy, scratch);
        return layout.crop(scratch);
    }

    private static void multiply(float[] left, float[] right, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = left[i] * right[i];
        }
    }

    private static void computeMinEigenvalue(float[] xx, float[] xy, float[] yy, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float halfDifference = (xx[i] - yy[i]) * 0.5f;
            out[i] = (xx[i] + yy[i]) * 0.5f - (float) Math.sqrt(halfDifference * halfDifference + xy[i] * xy[i]);
        }
    }
}
