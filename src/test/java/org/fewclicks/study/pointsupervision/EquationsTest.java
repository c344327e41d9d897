package org.fewclicks.study.pointsupervision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.data.Offset;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.labeling.AnnotationCost;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.learn.LinearModel;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.study.pointsupervision.InferenceSettings.PersonMatch;
import org.fewclicks.study.pointsupervision.InferenceSettings.Temporal;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.PointLabeled;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;

/** The equations of Mettes and Snoek, worked by hand on a video of ten frames of 200 by 100 pixels. */
class EquationsTest {
    static final Video VIDEO = new Video("video", Path.of("video"), new Size(200, 100), 10, CacheKey.of());

    private static final Offset<Double> EXACT = within(1e-9);

    /** Its center is (50, 50), and its farthest edge center 40 pixels from there. */
    private static final Box LEFT = new Box(30, 10, 70, 90);

    /** Its center is the frame's, and it has half the area of the left one. */
    private static final Box MIDDLE = new Box(80, 30, 120, 70);

    private static final Tube LONG = Tube.still(0, 9, LEFT);
    private static final Tube SHORT = Tube.still(0, 4, MIDDLE);

    /** The classifier scores them 0.75 and 0.5. */
    private static final VideoProposals CANDIDATES = new VideoProposals(
            VIDEO,
            List.of(
                    new Proposal(LONG, BFloat16Vector.of(new float[] {0.5f})),
                    new Proposal(SHORT, BFloat16Vector.of(new float[] {0.25f}))),
            List.of(createPoint(0, 100, 40)));

    /** Clicks at (100, 50) on frames 0 and 3. */
    private static final PseudoPoints PSEUDO = new PseudoPoints(
            List.of(createPointLabeled("wave", createPoint(0, 100, 50), createPoint(3, 100, 50))),
            video -> List.of(new PersonBox("video", 0, LEFT, 0.2), new PersonBox("video", 0, MIDDLE, 0.9)));

    @Test
    void equation1FallsFromTheCenterToTheFarthestEdgeAndIsZeroOutside() {
        assertThat(PointOverlap.computeCenterMatch(LEFT, new Point(50, 50))).isOne();
        assertThat(PointOverlap.computeCenterMatch(LEFT, new Point(56, 58))).isEqualTo(0.75);
        assertThat(PointOverlap.computeCenterMatch(LEFT, new Point(70, 50))).isEqualTo(0.5);
        assertThat(PointOverlap.computeCenterMatch(LEFT, new Point(71, 50))).isZero();
        assertThat(PointOverlap.computeCenterMatch(LEFT, new Point(69, 89))).isZero();
        assertThat(PointOverlap.computeCenterMatch(
                        SHORT, List.of(createPoint(0, 100, 50), createPoint(4, 100, 60), createPoint(5, 100, 50))))
                .isEqualTo((1 + 0.5 + 0) / 3);
    }

    @Test
    void equations2And3SubtractTheSquaredVolumeFraction() {
        assertThat(PointOverlap.computeSizePenalty(LONG, VIDEO)).isCloseTo(0.16 * 0.16, EXACT);
        assertThat(PointOverlap.computeSizePenalty(SHORT, VIDEO)).isCloseTo(0.04 * 0.04, EXACT);
        assertThat(PointOverlap.computeOverlap(LONG, List.of(createPoint(2, 56, 58)), VIDEO))
                .isCloseTo(0.75 - 0.0256, EXACT);
    }

    @Test
    void temporalPrecisionAllowsOneIntervalBeyondThePoints() {
        List<FramePoint> everyFrame = List.of(createPoint(4, 50, 50), createPoint(5, 50, 50), createPoint(6, 50, 50));
        List<FramePoint> everySecondFrame = List.of(createPoint(4, 50, 50), createPoint(6, 50, 50));

        assertThat(PointOverlap.computeTemporalPrecision(LONG, everyFrame)).isEqualTo(0.3);
        assertThat(PointOverlap.computeTemporalPrecision(LONG, everySecondFrame))
                .isEqualTo(0.5);
        assertThat(PointOverlap.computeTemporalPrecision(SHORT, everySecondFrame))
                .isEqualTo(0.4);
        assertThat(PointOverlap.computeTemporalPrecision(LONG, List.of(createPoint(4, 50, 50))))
                .isOne();
        assertThat(PointOverlap.computeSpatioTemporal(LONG, everyFrame, VIDEO)).isCloseTo(0.3 - 0.0256, EXACT);
    }

    @Test
    void equation6AveragesEachActionsInstances() {
        PseudoPoints pseudo = new PseudoPoints(
                List.of(
                        createPointLabeled("wave", createPoint(0, 10, 20), createPoint(5, 30, 40)),
                        createPointLabeled("wave", createPoint(1, 100, 10)),
                        createPointLabeled("wave", createPoint(2, 60, 50), createPoint(3, 60, 50)),
                        createPointLabeled("run", createPoint(0, 190, 90))),
                video -> List.of());

        assertThat(pseudo.computePoints(PseudoPointType.TRAINING_POINTS, CANDIDATES, "wave"))
                .hasSize(10)
                .allMatch(framePoint -> framePoint.point().distanceTo(new Point(60, 30)) < 1e-9);
        assertThat(pseudo.getPrior("wave").extent()).isCloseTo((0.6 + 0.1 + 0.2) / 3, EXACT);
    }

    @Test
    void equation7IsTheCenterOfMassOfTheProposalsPixels() {
        List<FramePoint> points = PSEUDO.computePoints(PseudoPointType.SELF_SUPERVISION, CANDIDATES, "wave");

        assertThat(points.get(4).point().x()).isCloseTo((2 * 50 + 100) / 3.0, EXACT);
        assertThat(points.get(5)).isEqualTo(createPoint(5, 50, 50));
    }

    @Test
    void equations8And9AndTheTopPersonGiveTheirCenters() {
        assertThat(PSEUDO.computePoints(PseudoPointType.MOTION, CANDIDATES, "wave"))
                .containsExactly(createPoint(0, 100, 40));
        assertThat(PSEUDO.computePoints(PseudoPointType.CENTER, CANDIDATES, "wave"))
                .hasSize(10)
                .endsWith(createPoint(9, 100, 50));
        assertThat(PSEUDO.computePoints(PseudoPointType.PERSON, CANDIDATES, "wave"))
                .containsExactly(createPoint(0, 100, 50));
    }

    @Test
    void aCueWeighsItsMatchWithTheClicks() {
        assertThat(PSEUDO.getWeight(PseudoPointType.CENTER)).isOne();
        assertThat(PSEUDO.getWeight(PseudoPointType.MOTION)).isCloseTo((1 - 10.0 / 50 + 0) / 2, EXACT);
        assertThat(PSEUDO.getWeight(PseudoPointType.SELF_SUPERVISION)).isCloseTo(1 - 100.0 / 3 / 50, EXACT);
        assertThat(PSEUDO.getWeight(PseudoPointType.PERSON)).isEqualTo(0.5);
        assertThat(PSEUDO.selectCue()).isEqualTo(PseudoPointType.CENTER);
    }

    @Test
    void equation10TakesTheBestScore() {
        assertDetects(PseudoPointType.NONE, PersonMatch.BOX, Temporal.NONE, LONG, 0.75);
    }

    @Test
    void equation11AddsTheWeightedOverlapWithThePseudoPoints() {
        assertDetects(PseudoPointType.CENTER, PersonMatch.BOX, Temporal.NONE, SHORT, 0.5 + 1 * (0.5 - 0.0016));
        assertDetects(PseudoPointType.MOTION, PersonMatch.BOX, Temporal.NONE, LONG, 0.75 + 0.4 * (0 - 0.0256));
        assertDetects(PseudoPointType.PERSON, PersonMatch.CENTER, Temporal.NONE, SHORT, 0.5 + 0.5 * (1 - 0.0016));
        assertDetects(PseudoPointType.PERSON, PersonMatch.BOX, Temporal.NONE, LONG, 0.75);
    }

    @Test
    void equation12SubtractsTheDeviationFromTheMeanLength() {
        assertDetects(PseudoPointType.NONE, PersonMatch.BOX, Temporal.EXTENT, SHORT, 0.5 - 0.5 * (0.5 - 0.4) / 0.4);
    }

    @Test
    void theCostModelGivesThePublishedSpeedUps() {
        AnnotationCost cost = AnnotationCost.PUBLISHED;
        double frames = 186.6;

        assertThat(IntStream.of(1, 2, 5, 10, 20, 50, 100)
                        .mapToDouble(stride ->
                                cost.computeSeconds(1, 0, frames) / cost.computeSeconds(1, frames / stride, 0))
                        .toArray())
                .containsExactly(new double[] {9.8, 19.3, 46.0, 85.0, 147.6, 264.6, 359.6}, within(0.1));
    }

    @Property(tries = 50, seed = "1")
    void clicksAreAStrideApartAndNoInstanceGoesWithout(@ForAll long seed) {
        PointInstance all =
                new PointInstance("video", "wave", "0", PointSampler.extractCenters(Tube.still(3, 14, LEFT)));

        List<FramePoint> everyFourth =
                new PointSampler(4, 0).samplePoints(all, VIDEO.size(), seed).points();

        int first = everyFourth.get(0).frame();
        assertThat(everyFourth)
                .containsExactly(
                        createPoint(first, 50, 50), createPoint(first + 4, 50, 50), createPoint(first + 8, 50, 50));
        assertThat(new PointSampler(100, 0)
                        .samplePoints(all, VIDEO.size(), seed)
                        .points())
                .hasSize(1)
                .isSubsetOf(all.points());
        assertThat(new PointSampler(1, 500)
                        .samplePoints(all, VIDEO.size(), seed)
                        .points())
                .hasSize(12)
                .allMatch(framePoint -> VIDEO.size().toBox().contains(framePoint.point()));
    }

    @Test
    void noiseHasTheStatedDeviation() {
        PointInstance all =
                new PointInstance("video", "wave", "0", PointSampler.extractCenters(Tube.still(0, 1999, MIDDLE)));

        double meanSquare = new PointSampler(1, 5)
                .samplePoints(all, VIDEO.size(), 1).points().stream()
                        .mapToDouble(framePoint -> Math.pow(framePoint.point().distanceTo(MIDDLE.center()), 2))
                        .average()
                        .orElseThrow();

        assertThat(Math.sqrt(meanSquare / 2)).isCloseTo(5, within(0.2));
    }

    private static void assertDetects(
            PseudoPointType cue, PersonMatch match, Temporal temporal, Tube tube, double score) {
        float[] weights =
                Arrays.copyOf(new float[] {1}, BFloat16Vector.of(new float[1]).size());
        OneVsRestModel model =
                new OneVsRestModel(List.of(new OneVsRestModel.ClassModel("wave", new LinearModel(weights, 0.25))));

        Detection detection = new ProposalRanker(model, PSEUDO, new InferenceSettings(cue, match, temporal, 0.5))
                .detect(CANDIDATES)
                .get(0);

        assertThat(detection.instance().tube()).isEqualTo(tube);
        assertThat(detection.score()).isCloseTo(score, EXACT);
    }

    private static PointLabeled createPointLabeled(String label, FramePoint... points) {
        return new PointLabeled(CANDIDATES, List.of(new PointInstance("video", label, "0", List.of(points))));
    }

    private static FramePoint createPoint(int frame, double x, double y) {
        return new FramePoint(frame, new Point(x, y));
    }
}
