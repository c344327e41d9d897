package org.fewclicks.trajectories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.fewclicks.flow.FlowField;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.RandomArrays;
import org.fewclicks.video.SyntheticMotionVideo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The four histograms of a patch, against a vote by each of its pixels. */
class CellHistogramsTest {
    private static final Size SIZE = new Size(72, 50);

    @ParameterizedTest
    @CsvSource({
        "1, 1, 37, 21, 21, 5",
        "1, 1, 0, 0, 0, 0",
        "1, 1, 71, 49, 40, 18",
        "4, 2, 37, 25, 20, 8",
        "4, 2, 71, 49, 40, 20",
        "16, 2, 33, 33, 16, 16"
    })
    void aPatchHoldsTheVotesOfItsPixels(int block, int shrink, int x, int y, int left, int top) {
        GrayImage frame = new SyntheticMotionVideo(
                        SIZE, SyntheticMotionVideo.STILL, SIZE.toBox(), SyntheticMotionVideo.STILL)
                .renderGray(0);
        Size small = new Size(SIZE.width() / shrink, SIZE.height() / shrink);
        float[][] planes = new RandomArrays(1).nextMatrix(4, small.area());
        CellHistograms histograms = new CellHistograms(SIZE, small, block);
        float[] sums = new float[CellHistograms.PATCH_LENGTH];

        histograms.compute(frame, new FlowField(small, planes[2], planes[3]));
        histograms.compute(frame, new FlowField(small, planes[0], planes[1]));
        histograms.addPatch(x, y, sums, 0);

        double[] expected = new double[sums.length];
        float[] image = frame.toFloats();
        for (int row = top; row < Math.min(top + 32, SIZE.height()); row++) {
            for (int column = left; column < left + 32; column++) {
                int cell = ((row - top) / 16 * 2 + (column - left) / 16) * 33;
                vote(expected, cell, computeGradient(image, SIZE, column, row));
                if (row % shrink == 0 && column % shrink == 0) {
                    int index = row / shrink * small.width() + column / shrink;
                    Point flow = new Point(shrink * planes[0][index], shrink * planes[1][index]);
                    if (flow.distanceTo(SyntheticMotionVideo.STILL) <= 0.4) {
                        expected[cell + 16]++;
                    } else {
                        vote(expected, cell + 8, flow);
                    }
                    vote(expected, cell + 17, computeGradient(planes[0], small, column / shrink, row / shrink));
                    vote(expected, cell + 25, computeGradient(planes[1], small, column / shrink, row / shrink));
                }
            }
        }
        for (int i = 0; i < sums.length; i++) {
            assertThat((double) sums[i]).isCloseTo(expected[i], within(0.02 + 1e-4 * expected[i]));
        }
    }

    private static Point computeGradient(float[] plane, Size size, int x, int y) {
        int index = y * size.width() + x;
        return new Point(
                x == 0 || x == size.width() - 1 ? 0 : plane[index + 1] - plane[index - 1],
                y == 0 || y == size.height() - 1 ? 0 : plane[index + size.width()] - plane[index - size.width()]);
    }

    private static void vote(double[] bins, int first, Point vector) {
        double direction = 8 + Math.atan2(vector.y(), vector.x()) * 4 / Math.PI;
        int lower = (int) direction;
        bins[first + lower % 8] += vector.distanceTo(SyntheticMotionVideo.STILL) * (lower + 1 - direction);
        bins[first + (lower + 1) % 8] += vector.distanceTo(SyntheticMotionVideo.STILL) * (direction - lower);
    }
}
