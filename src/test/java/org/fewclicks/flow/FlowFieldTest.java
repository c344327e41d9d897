package org.fewclicks.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.SyntheticMotionVideo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;
import org.opencv.video.FarnebackOpticalFlow;

class FlowFieldTest {
    private static final Size SIZE = new Size(160, 120);
    private static final Point PAN = new Point(1.5, -0.75);
    private static final Box ACTOR = new Box(50, 30, 100, 90);
    private static final SyntheticMotionVideo SCENE = new SyntheticMotionVideo(SIZE, PAN, ACTOR, new Point(-2, 1));

    @ParameterizedTest
    @EnumSource
    void recoversBackgroundAndActorMotion(OpticalFlow method) {
        FlowField flow = method.computeFlow(SCENE.renderGray(0), SCENE.renderGray(1));

        assertDisplacement(flow, new Point(25, 60), PAN);
        assertDisplacement(flow, new Point(130, 30), PAN);
        assertDisplacement(flow, ACTOR.center(), SCENE.actorStep());
    }

    @ParameterizedTest
    @EnumSource
    void resultIsIndependentOfEarlierCalls(OpticalFlow method) {
        GrayImage first = SCENE.renderGray(0);
        GrayImage second = SCENE.renderGray(1);
        FlowField expected = method.computeFlow(first, second);

        method.computeFlow(SCENE.renderGray(5), first);
        assertThat(method.computeFlow(first, second).u()).isEqualTo(expected.u());
        method.computeFlow(first.resize(new Size(32, 40)), second.resize(new Size(32, 40)));
        assertThat(method.computeFlow(first, second).v()).isEqualTo(expected.v());
    }

    @ParameterizedTest
    @EnumSource
    void blankFramesHaveZeroFlow(OpticalFlow method) {
        GrayImage blank = new GrayImage(SIZE, new byte[SIZE.area()]);

        FlowField residual = CameraMotion.compensate(method, method.computeFlow(blank, blank), blank, 1);

        assertThat(residual.u()).containsExactly(new float[SIZE.area()], within(1e-6f));
    }

    @ParameterizedTest
    @CsvSource({"320, 240", "113, 85", "32, 47"})
    void farnebackAgreesWithOpenCv(int width, int height) {
        SyntheticMotionVideo scene = new SyntheticMotionVideo(new Size(width, height), PAN, ACTOR, new Point(-2, 1));
        GrayImage from = scene.renderGray(0);
        GrayImage to = scene.renderGray(1);

        FlowField flow = new Farneback().computeFlow(from, to);

        try (OpenCv cv = new OpenCv()) {
            Mat reference = cv.createMat();
            FarnebackOpticalFlow.create(5, Math.sqrt(0.5), false, 10, 2, 7, 1.5)
                    .calc(cv.toMat(from), cv.toMat(to), reference);
            float[] pairs = OpenCv.toFloats(reference);
            double maxError = IntStream.range(0, pairs.length)
                    .mapToDouble(i -> Math.abs(pairs[i] - (i % 2 == 0 ? flow.u() : flow.v())[i / 2]))
                    .max()
                    .orElseThrow();
            assertThat(maxError).isLessThan(0.005);
        }
    }

    @Test
    void cornersAgreeWithOpenCv() {
        GrayImage frame = SCENE.renderGray(0);
        try (OpenCv cv = new OpenCv()) {
            Mat reference = cv.createMat();
            Imgproc.cornerMinEigenVal(cv.toMat(frame), reference, 3, 3);
            // OpenCV divides its gradients by the maximum intensity, the block size and the Sobel filter's gain.
            reference.convertTo(reference, -1, Math.pow(255 * 3 * 4, 2));

            assertThat(frame.computeCornerResponse()).containsExactly(OpenCv.toFloats(reference), within(1f));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DIS", "FAST_DIS"})
    void compensationRemovesBackgroundMotionAndKeepsRelativeActorMotion(OpticalFlow method) {
        GrayImage first = SCENE.renderGray(0);

        FlowField residual =
                CameraMotion.compensate(method, method.computeFlow(first, SCENE.renderGray(1)), first, 0.3);

        assertDisplacement(residual, new Point(25, 60), SyntheticMotionVideo.STILL);
        assertDisplacement(residual, new Point(130, 30), SyntheticMotionVideo.STILL);
        assertDisplacement(residual, ACTOR.center(), new Point(-3.5, 1.75));
    }

    @ParameterizedTest
    @EnumSource
    void compensationRemovesZoomAndRoll(OpticalFlow method) {
        FlowField flow = new FlowField(SIZE, new float[SIZE.area()], new float[SIZE.area()]);
        for (int y = 0, index = 0; y < SIZE.height(); y++) {
            for (int x = 0; x < SIZE.width(); x++, index++) {
                flow.u()[index] = 0.02f * (x - 80) - 0.01f * y;
                flow.v()[index] = 0.02f * (y - 60) + 0.01f * x;
            }
        }

        FlowField residual = CameraMotion.compensate(method, flow, SCENE.renderGray(0), 1);

        assertThat(residual.u()).containsExactly(new float[SIZE.area()], within(1e-3f));
        assertThat(residual.v()).containsExactly(new float[SIZE.area()], within(1e-3f));
    }

    @Test
    void flowIsSampledBetweenPixelCentersAndScalesWithItsGrid() {
        FlowField flow = new FlowField(new Size(2, 2), new float[] {0, 4, 8, 12}, new float[] {1, 1, 1, 1});

        assertThat(flow.sample(flow.u(), 0.75f, 1)).isEqualTo(5);
        assertThat(flow.sample(flow.u(), 0, 0)).isEqualTo(0);
        assertThat(flow.sample(flow.u(), 2, 2)).isEqualTo(12);
        assertThat(flow.resize(new Size(1, 1)).u()).containsExactly(3);
        assertThat(flow.resize(new Size(4, 6)).v()).containsOnly(3);
    }

    private static void assertDisplacement(FlowField flow, Point position, Point expected) {
        float x = (float) position.x();
        float y = (float) position.y();
        Point actual = new Point(flow.sample(flow.u(), x, y), flow.sample(flow.v(), x, y));
        assertThat(actual.distanceTo(expected)).as("%s at %s", actual, position).isLessThan(0.15);
    }
}
