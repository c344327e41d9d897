package org.fewclicks.flow;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.fewclicks.base.ExternalName;
import org.fewclicks.geometry.Size;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Dense, median-filtered optical flow at the resolution of the input frames. Downscale them first for speed. */
public enum OpticalFlow {
    /** Dense inverse search (Kroeger et al. 2016), as OpenCV implements it. */
    @ExternalName("dis")
    DIS(OpenCvMotion::createDisEstimator, OpenCvMotion::estimateHomography),

    /** The same method in SIMD kernels, with a faster homography estimator. */
    @ExternalName("fast-dis")
    FAST_DIS(
            () -> new DenseInverseSearch()::computeFlow,
            (matches, tolerance, minInlierCount) ->
                    new HomographyEstimator(matches, tolerance).estimateHomography(minInlierCount)),
    /** Polynomial expansion (Farnebäck 2003), with the settings of improved dense trajectories. */
    @ExternalName("farneback")
    FARNEBACK(() -> new Farneback()::computeFlow, OpenCvMotion::estimateHomography);

    /** See {@link HomographyEstimator#estimateHomography}. */
    interface HomographyFunction {
        Optional<double[]> estimateHomography(
                HomographyEstimator.Match[] matches, double tolerance, int minInlierCount);
    }

    /** The minimum frame width and height, in pixels.  */
    public static final int MIN_FRAME_SIDE = 32;

    private static final int MEDIAN_KERNEL_SIZE = 5;

    /** One estimator per thread, because each reuses large buffers between frames. */
    @SuppressWarnings({"ImmutableEnumChecker", "ThreadLocalUsage"})
    private final ThreadLocal<BiFunction<GrayImage, GrayImage, FlowField>> estimator;

    @SuppressWarnings("ImmutableEnumChecker")
    private final HomographyFunction homographyFunction;

    OpticalFlow(
            Supplier<BiFunction<GrayImage, GrayImage, FlowField>> estimatorFactory,
            HomographyFunction homographyFunction) {
        estimator = ThreadLocal.withInitial(estimatorFactory);
        this.homographyFunction = homographyFunction;
    }

    HomographyFunction getHomographyFunction() {
        return homographyFunction;
    }

    public FlowField computeFlow(GrayImage from, GrayImage to) {
        if (Math.min(from.size().width(), from.size().height()) < MIN_FRAME_SIDE) {
            throw new IllegalArgumentException("optical flow requires frames of at least " + MIN_FRAME_SIDE
                    + " pixels per side, got " + from.size());
        }
        FlowField flow = estimator.get().apply(from, to);
        return new FlowField(
                flow.size(), applyMedianFilter(flow.size(), flow.u()), applyMedianFilter(flow.size(), flow.v()));
    }

    private static float[] applyMedianFilter(Size size, float[] plane) {
        try (OpenCv cv = new OpenCv()) {
            Mat filtered = cv.createMat();
            Imgproc.medianBlur(cv.toMat(size, plane), filtered, MEDIAN_KERNEL_SIZE);
            return OpenCv.toFloats(filtered);
        }
    }
}
