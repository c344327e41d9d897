package org.fewclicks.flow;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.base.NativeLibrary;
import org.fewclicks.geometry.Size;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** A scope that releases its native matrices on {@link #close}. Loads the OpenCV library on first use. */
public final class OpenCv implements AutoCloseable {
    private static final NativeLibrary LIBRARY = new NativeLibrary("OpenCV", () -> {
        nu.pattern.OpenCV.loadLocally();
        // Videos are already processed in parallel, and the result of DIS flow depends on the thread count.
        Core.setNumThreads(0);
    });

    private final List<Mat> registered = new ArrayList<>();

    public OpenCv() {
        loadLibrary();
    }

    /** Must precede any use of OpenCV outside a scope. */
    static void loadLibrary() {
        LIBRARY.load();
    }

    /** Registers {@code mat} for release on {@link #close}, and returns it. */
    public <M extends Mat> M register(M mat) {
        registered.add(mat);
        return mat;
    }

    Mat createMat() {
        return register(new Mat());
    }

    public Mat toMat(Size size, int type, byte[] pixels) {
        Mat mat = register(new Mat(size.height(), size.width(), type));
        mat.put(0, 0, pixels);
        return mat;
    }

    Mat toMat(GrayImage gray) {
        return toMat(gray.size(), CvType.CV_8UC1, gray.pixels());
    }

    Mat toMat(Size size, float[] values) {
        Mat mat = register(new Mat(size.height(), size.width(), CvType.CV_32FC1));
        mat.put(0, 0, values);
        return mat;
    }

    static byte[] toBytes(Mat mat) {
        byte[] values = new byte[(int) mat.total() * mat.channels()];
        mat.get(0, 0, values);
        return values;
    }

    public static float[] toFloats(Mat mat) {
        float[] values = new float[(int) mat.total() * mat.channels()];
        mat.get(0, 0, values);
        return values;
    }

    /** Resizes a plane as PyTorch's bicubic interpolation does, without antialiasing. */
    public static float[] resizeBicubic(Size size, float[] plane, Size targetSize) {
        try (OpenCv cv = new OpenCv()) {
            Mat resized = cv.createMat();
            Imgproc.resize(cv.toMat(size, plane), resized, toCvSize(targetSize), 0, 0, Imgproc.INTER_CUBIC);
            return toFloats(resized);
        }
    }

    static org.opencv.core.Size toCvSize(Size size) {
        return new org.opencv.core.Size(size.width(), size.height());
    }

    @Override
    public void close() {
        registered.forEach(Mat::release);
    }
}
