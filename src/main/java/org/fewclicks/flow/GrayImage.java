package org.fewclicks.flow;

import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** An 8-bit grayscale image, with one unsigned byte per pixel in row-major order. */
@SuppressWarnings("ArrayRecordComponent")
public record GrayImage(Size size, byte[] pixels) {
    public static GrayImage of(Frame frame) {
        try (OpenCv cv = new OpenCv()) {
            Mat gray = cv.createMat();
            Imgproc.cvtColor(cv.toMat(frame.size(), CvType.CV_8UC3, frame.bgr()), gray, Imgproc.COLOR_BGR2GRAY);
            return new GrayImage(frame.size(), OpenCv.toBytes(gray));
        }
    }

    public GrayImage resize(Size targetSize) {
        if (targetSize.equals(size)) {
            return this;
        }
        try (OpenCv cv = new OpenCv()) {
            Mat resized = cv.createMat();
            Imgproc.resize(cv.toMat(this), resized, OpenCv.toCvSize(targetSize), 0, 0, Imgproc.INTER_AREA);
            return new GrayImage(targetSize, OpenCv.toBytes(resized));
        }
    }

    public float[] toFloats() {
        float[] values = new float[pixels.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = pixels[i] & 0xff;
        }
        return values;
    }

    /** Returns the minimum eigenvalue of each pixel's structure tensor (Shi and Tomasi 1994). */
    public float[] computeCornerResponse() {
        return ShiTomasiResponse.compute(this);
    }
}
