package org.fewclicks.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;

class MaskEvaluationTest {
    /** The diagonal is 200, so boundaries may lie 2 pixels apart. */
    private static final Size SIZE = new Size(160, 120);

    private static final Mask EMPTY = new Mask(SIZE, new BitSet());
    private static final Mask SQUARE = createRectangleMask(20, 20, 40, 40);
    private static final Mask HALF = createRectangleMask(20, 20, 30, 40);
    private static final Mask DISJOINT = createRectangleMask(100, 80, 120, 100);

    @Test
    void theFirstAndLastFramesAreNotScoredAndAMissingOneIsEmpty() {
        List<MaskInstance> truth = List.of(createObject("a", "dog", "1", SQUARE, SQUARE, SQUARE, SQUARE, SQUARE));
        assertThat(createMeasure("j", truth, List.of(createObject("a", "dog", "1", DISJOINT, SQUARE, HALF)))
                        .value())
                .isEqualTo((1 + 0.5 + 0) / 3);
        assertThat(createMeasure(
                                "f",
                                truth,
                                List.of(createObject("a", "dog", "1", DISJOINT, SQUARE, SQUARE, SQUARE, DISJOINT)))
                        .value())
                .isOne();
    }

    @Test
    void jIsAMeanOverObjectsMatchedByTrack() {
        List<MaskInstance> truth = List.of(
                createObject("a", "dog", "1", SQUARE, SQUARE, SQUARE),
                createObject("a", "dog", "2", DISJOINT, DISJOINT, DISJOINT, DISJOINT),
                createObject("b", "cat", "1", SQUARE, EMPTY, SQUARE));
        ClassMeasure j = createMeasure("j", truth, List.of(createObject("a", "dog", "1", HALF, HALF, DISJOINT)));
        assertThat(j.value()).isEqualTo((0.5 + 0 + 1) / 3);
        assertThat(j.resampled(new int[] {1, 2})).isEqualTo((0.5 + 0 + 1 + 1) / 4);
    }

    @Test
    void hitRatesSkipFramesWithoutTruthAndSumAVideosPixels() {
        List<MaskInstance> truth = List.of(
                createObject("a", "run", "1", SQUARE, SQUARE, EMPTY, SQUARE), createObject("b", "sit", "1", SQUARE));
        List<MaskInstance> predicted =
                List.of(createObject("a", "", "", SQUARE, HALF, DISJOINT, DISJOINT), createObject("b", "", "", SQUARE));
        assertThat(createMeasure("frame-hit@0.5", truth, predicted).value()).isEqualTo((2.0 / 3 + 1) / 2);
        assertThat(createMeasure("frame-hit@0.5", truth, predicted).resampled(new int[] {2, 0}))
                .isEqualTo(2.0 / 3);
        // (400 + 200 + 0) / (400 + 400 + 800) in the first video.
        assertThat(createMeasure("video-hit@0.375", truth, predicted).value()).isOne();
        assertThat(createMeasure("video-hit@0.376", truth, predicted).value()).isEqualTo(0.5);
    }

    @Test
    void boundariesMatchWithinTheTolerance() {
        assertThat(BoundaryFMeasure.computeFMeasure(
                        createRectangleMask(0, 0, 50, 120), createRectangleMask(0, 0, 52, 120)))
                .isOne();
        assertThat(BoundaryFMeasure.computeFMeasure(
                        createRectangleMask(0, 0, 50, 120), createRectangleMask(0, 0, 53, 120)))
                .isZero();
        assertThat(BoundaryFMeasure.computeFMeasure(EMPTY, EMPTY)).isOne();
        assertThat(BoundaryFMeasure.computeFMeasure(SQUARE, EMPTY)).isZero();
    }

    @Property(tries = 60, seed = "1")
    void fEqualsReferenceImplementation(@ForAll long seed) {
        Random random = new Random(seed);
        Mask truth = createRectangleMask(0, 0, 160, 30);
        Mask predicted = createRectangleMask(0, 0, 160, 28 + random.nextInt(6));
        for (int i = 0; i < 4; i++) {
            int x = random.nextInt(150);
            int y = random.nextInt(110);
            truth.pixels().xor(createRectangleMask(x, y, x + 30, y + 30).pixels());
            predicted
                    .pixels()
                    .xor(createRectangleMask(x + random.nextInt(5), y, x + 30, y + 26 + random.nextInt(8))
                            .pixels());
        }
        double precision = computeMatchedFraction(findBoundary(predicted), findBoundary(truth));
        double recall = computeMatchedFraction(findBoundary(truth), findBoundary(predicted));
        assertThat(BoundaryFMeasure.computeFMeasure(truth, predicted))
                .isCloseTo(2 * precision * recall / (precision + recall), within(1e-12));
    }

    private static List<int[]> findBoundary(Mask mask) {
        List<int[]> pixels = new ArrayList<>();
        for (int y = 0; y < SIZE.height(); y++) {
            for (int x = 0; x < SIZE.width(); x++) {
                int right = Math.min(x + 1, SIZE.width() - 1);
                int below = Math.min(y + 1, SIZE.height() - 1);
                boolean inside = mask.contains(x, y);
                if (inside != mask.contains(right, y)
                        || inside != mask.contains(x, below)
                        || inside != mask.contains(right, below)) {
                    pixels.add(new int[] {x, y});
                }
            }
        }
        return pixels;
    }

    private static double computeMatchedFraction(List<int[]> pixels, List<int[]> others) {
        long matchedCount = pixels.stream()
                .filter(a -> others.stream()
                        .anyMatch(b -> (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) <= 2 * 2))
                .count();
        return (double) matchedCount / pixels.size();
    }

    private static ClassMeasure createMeasure(String metric, List<MaskInstance> truth, List<MaskInstance> predicted) {
        return new MaskEvaluation(List.of("a", "b"), truth, predicted).measure(Metric.parse(metric));
    }

    private static MaskInstance createObject(String video, String label, String track, Mask... masks) {
        TreeMap<Integer, Mask> frames = new TreeMap<>();
        for (Mask mask : masks) {
            frames.put(frames.size(), mask);
        }
        return new MaskInstance(video, label, track, frames);
    }

    private static Mask createRectangleMask(int x1, int y1, int x2, int y2) {
        BitSet pixels = new BitSet();
        for (int y = y1; y < Math.min(y2, SIZE.height()); y++) {
            pixels.set(y * SIZE.width() + x1, y * SIZE.width() + Math.min(x2, SIZE.width()));
        }
        return new Mask(SIZE, pixels);
    }
}
