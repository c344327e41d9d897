package org.fewclicks.flow;

import org.fewclicks.geometry.Size;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** The displacement of each pixel to the next frame, along x ({@code u}) and y ({@code v}), in pixels. */
@SuppressWarnings("ArrayRecordComponent")
public record FlowField(Size size, float[] u, float[] v) {
    public static FlowField createZero(Size size) {
        return new FlowField(size, new float[size.area()], new float[size.area()]);
    }

    public FlowField multiply(float factor) {
        if (factor == 1) {
            return this;
        }
        FlowField product = createZero(size);
        for (int i = 0; i < u.length; i++) {
            product.u[i] = factor * u[i];
            product.v[i] = factor * v[i];
        }
        return product;
    }

    /** Resamples the field to {@code targetSize}, and scales the displacements to that size's pixels. */
    public FlowField resize(Size targetSize) {
        if (targetSize.equals(size)) {
            return this;
        }
        return resize(
                targetSize, (double) targetSize.width() / size.width(), (double) targetSize.height() / size.height());
    }

    FlowField resize(Size targetSize, double scaleX, double scaleY) {
        return new FlowField(targetSize, resize(u, targetSize, scaleX), resize(v, targetSize, scaleY));
    }

    /** Samples {@code plane} ({@code u} or {@code v}) at a continuous position, bilinearly between pixel centers. */
    public float sample(float[] plane, float x, float y) {
        int width = size.width();
        float column = x < 0.5f ? 0 : x - 0.5f;
        float row = y < 0.5f ? 0 : y - 0.5f;
        int left = Math.min((int) column, width - 1);
        int top = Math.min((int) row, size.height() - 1);
        int xStep = left + 1 < width ? 1 : 0;
        int yStep = top + 1 < size.height() ? width : 0;
        int index = top * width + left;
        float upper = plane[index] + (column - left) * (plane[index + xStep] - plane[index]);
        float lower = plane[index + yStep] + (column - left) * (plane[index + yStep + xStep] - plane[index + yStep]);
        return upper + (row - top) * (lower - upper);
    }

    private float[] resize(float[] plane, Size targetSize, double scale) {
        try (OpenCv cv = new OpenCv()) {
            Mat resized = cv.createMat();
            int interpolation = scale < 1 ? Imgproc.INTER_AREA : Imgproc.INTER_LINEAR;
            Imgproc.resize(cv.toMat(size, plane), resized, OpenCv.toCvSize(targetSize), 0, 0, interpolation);
            resized.convertTo(resized, CvType.CV_32F, scale);
            return OpenCv.toFloats(resized);
        }
    }
}
