package org.fewclicks.flow;

import java.util.Optional;
import java.util.function.BiFunction;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint2f;
import org.opencv.video.DISOpticalFlow;

/** OpenCV's dense inverse search and homography, with which the paper's proposal mining was tuned. */
final class OpenCvMotion {
    private OpenCvMotion() {}

    /** The estimator reuses its buffers, and is not thread-safe. */
    static BiFunction<GrayImage, GrayImage, FlowField> createDisEstimator() {
        OpenCv.loadLibrary();
        DISOpticalFlow dis = DISOpticalFlow.create(DISOpticalFlow.PRESET_FAST);
        dis.setFinestScale(0);
        dis.setGradientDescentIterations(12);
        dis.setVariationalRefinementIterations(3);
        return (from, to) -> computeDisFlow(dis, from, to);
    }

    /** As {@link HomographyEstimator#estimateHomography}, with a refinement of the reprojection error. */
    static Optional<double[]> estimateHomography(
            HomographyEstimator.Match[] matches, double tolerance, int minInlierCount) {
        float[] before = new float[2 * matches.length];
        float[] after = new float[2 * matches.length];
        for (int i = 0; i < matches.length; i++) {
            before[2 * i] = (float) matches[i].x();
            before[2 * i + 1] = (float) matches[i].y();
            after[2 * i] = (float) matches[i].nextX();
            after[2 * i + 1] = (float) matches[i].nextY();
        }
        try (OpenCv cv = new OpenCv()) {
            Mat inliers = cv.createMat();
            Mat homography = cv.register(Calib3d.findHomography(
                    toPointMat(cv, before),
                    toPointMat(cv, after),
                    Calib3d.RANSAC,
                    tolerance,
                    inliers,
                    HomographyEstimator.MAX_ITERATION_COUNT,
                    HomographyEstimator.CONFIDENCE));
            if (homography.empty() || Core.countNonZero(inliers) < minInlierCount) {
                return Optional.empty();
            }
            double[] h = new double[9];
            homography.get(0, 0, h);
            return Optional.of(h);
        }
    }

    private static FlowField computeDisFlow(DISOpticalFlow dis, GrayImage from, GrayImage to) {
        try (OpenCv cv = new OpenCv()) {
            Mat flow = cv.createMat();
            Mat u = cv.createMat();
            Mat v = cv.createMat();
            dis.calc(cv.toMat(from), cv.toMat(to), flow);
            Core.extractChannel(flow, u, 0);
            Core.extractChannel(flow, v, 1);
            return new FlowField(from.size(), OpenCv.toFloats(u), OpenCv.toFloats(v));
        }
    }

    private static MatOfPoint2f toPointMat(OpenCv cv, float[] coordinates) {
        MatOfPoint2f points = cv.register(new MatOfPoint2f());
        points.create(coordinates.length / 2, 1, CvType.CV_32FC2);
        points.put(0, 0, coordinates);
        return points;
    }
}
