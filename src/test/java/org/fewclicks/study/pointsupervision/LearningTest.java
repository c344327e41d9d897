package org.fewclicks.study.pointsupervision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.Preset;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.learn.LinearModel;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.study.pointsupervision.LearningSettings.MiningOverlap;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.BoxLabeled;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.GroundTruthProposal;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.PointLabeled;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.VideoLabeled;
import org.junit.jupiter.api.Test;

/**
 * Equations 4 and 5, and the baselines. Each video has three proposals: the actor and the scenery, which both tell the
 * action, and a passer-by who looks like no one else. What a classifier scores highest shows what it was trained on.
 */
class LearningTest {
    private static final int VIDEOS = 18;
    private static final int ACTOR = 0;
    private static final int SCENERY = 1;
    private static final int PASSER = 2;
    private static final List<Box> BOXES =
            List.of(new Box(20, 20, 60, 80), new Box(100, 0, 200, 100), new Box(30, 20, 70, 80));
    private static final LearningSettings SETTINGS = LearningSettings.of(Preset.PAPER);

    @Test
    void pointsDecideBetweenProposalsThatTellTheActionEquallyWell() {
        assertPrefers(ProposalMining.fromPoints(createPointLabeled(n -> ACTOR), SETTINGS, 1), ACTOR);
        assertPrefers(ProposalMining.fromPoints(createPointLabeled(n -> SCENERY), SETTINGS, 1), SCENERY);
    }

    @Test
    void theClassifierOverrulesAPointThatIsALittleOff() {
        List<PointLabeled> videos = createPointLabeled(n -> n == 0 ? PASSER : ACTOR);
        BFloat16Vector passer = createVideo(0).proposals().get(PASSER).vector();

        OneVsRestModel unmined =
                ProposalMining.fromPoints(videos, new LearningSettings(10, 10, 0, MiningOverlap.SPATIAL, 1, 0, 3), 1);
        OneVsRestModel mined = ProposalMining.fromPoints(videos, SETTINGS, 1);

        assertThat(unmined.actions().get(0).classifier().score(passer)).isCloseTo(1, within(0.1));
        assertThat(mined.actions().get(0).classifier().score(passer)).isNegative();
    }

    @Test
    void aHighPriorWeightKeepsTheProposalThatThePointsMatch() {
        LearningSettings settings = new LearningSettings(10, 10, 0, MiningOverlap.SPATIAL, 100, 5, 3);

        OneVsRestModel model = ProposalMining.fromPoints(createPointLabeled(n -> n == 0 ? PASSER : ACTOR), settings, 1);

        assertThat(computeScore(model, createVideo(0).proposals().get(PASSER))).isCloseTo(1, within(0.1));
    }

    @Test
    void inVideoNegativesRejectProposalsThatMissTheMinedOne() {
        List<PointLabeled> videos = createPointLabeled(n -> ACTOR);
        Proposal scenery = createVideo(0).proposals().get(SCENERY);

        OneVsRestModel model = ProposalMining.fromPoints(videos, LearningSettings.of(Preset.DEFAULT), 1);

        assertPrefers(model, ACTOR);
        assertThat(computeScore(model, scenery)).isLessThan(-0.9);
        assertThat(computeScore(ProposalMining.fromPoints(videos, SETTINGS, 1), scenery))
                .isGreaterThan(-0.9);
    }

    /** Proposal 0 is centered on the points but covers all ten frames. Proposal 1 is a pixel off, and ends with them. */
    @Test
    void onlyTheSpatioTemporalOverlapMinesTheProposalThatEndsWithThePoints() {
        Box box = BOXES.get(ACTOR);
        List<Tube> tubes = List.of(Tube.still(0, 9, box), Tube.still(2, 5, new Box(21, 20, 61, 80)));
        List<PointLabeled> videos = mapVideos(n -> new PointLabeled(
                createVideo(n)
                        .withProposals(IntStream.range(0, 2)
                                .mapToObj(i -> new Proposal(
                                        tubes.get(i),
                                        createVideo(n).proposals().get(i).vector()))
                                .toList()),
                List.of(new PointInstance(
                        "video", getLabel(n), "0", PointSampler.extractCenters(Tube.still(2, 5, box))))));

        assertPrefers(ProposalMining.fromPoints(videos, SETTINGS, 1), 0);
        assertPrefers(ProposalMining.fromPoints(videos, LearningSettings.of(Preset.DEFAULT), 1), 1);
    }

    @Test
    void videoLabelsAloneSettleOnTheLargestProposalThatTellsTheAction() {
        List<VideoLabeled> videos = mapVideos(n -> new VideoLabeled(createVideo(n), List.of(getLabel(n))));

        assertPrefers(ProposalMining.fromVideoLabels(videos, SETTINGS, 1), SCENERY);
    }

    @Test
    void boxesTeachTheActorAndOnlyTheFullProtocolRejectsTheScenery() {
        List<BoxLabeled> videos = mapVideos(n -> new BoxLabeled(
                createVideo(n),
                List.of(new GroundTruthProposal(
                        getLabel(n), createVideo(n).proposals().get(ACTOR)))));
        BFloat16Vector scenery = createVideo(0).proposals().get(SCENERY).vector();

        OneVsRestModel full = BoxSupervision.fromBoxes(videos, SETTINGS, 1);
        OneVsRestModel best = BoxSupervision.fromBestProposals(videos, SETTINGS, 1);

        assertPrefers(full, ACTOR);
        assertPrefers(best, ACTOR);
        assertThat(full.actions().get(0).classifier().score(scenery)).isLessThan(-0.9);
        assertThat(best.actions().get(0).classifier().score(scenery)).isGreaterThan(-0.9);
    }

    private static double computeScore(OneVsRestModel model, Proposal proposal) {
        return model.actions().getFirst().classifier().score(proposal.vector());
    }

    private static void assertPrefers(OneVsRestModel model, int proposal) {
        assertThat(model.actions())
                .extracting(OneVsRestModel.ClassModel::label)
                .containsExactly(getLabel(0), getLabel(1));
        for (int action = 0; action < 2; action++) {
            LinearModel classifier = model.actions().get(action).classifier();
            List<Proposal> unseen = createVideo(VIDEOS + action).proposals();
            for (int i = 0; i < unseen.size(); i++) {
                assertThat(classifier.score(unseen.get(i).vector()) > 0.5).isEqualTo(i == proposal);
            }
        }
    }

    private static List<PointLabeled> createPointLabeled(IntUnaryOperator clickedInVideo) {
        return mapVideos(n -> {
            Tube clicked =
                    createVideo(n).proposals().get(clickedInVideo.applyAsInt(n)).tube();
            return new PointLabeled(
                    createVideo(n),
                    List.of(new PointInstance("video", getLabel(n), "0", PointSampler.extractCenters(clicked))));
        });
    }

    private static VideoProposals createVideo(int n) {
        List<Proposal> proposals = new ArrayList<>();
        for (int proposal = 0; proposal < BOXES.size(); proposal++) {
            float[] vector = new float[32];
            vector[proposal == PASSER ? 4 + n : 2 * proposal + n % 2] = 1;
            proposals.add(new Proposal(
                    Tube.still(0, proposal == PASSER ? 8 : 9, BOXES.get(proposal)), BFloat16Vector.of(vector)));
        }
        return new VideoProposals(EquationsTest.VIDEO, proposals, List.of());
    }

    private static String getLabel(int n) {
        return n % 2 == 0 ? "run" : "wave";
    }

    private static <T> List<T> mapVideos(IntFunction<T> video) {
        return IntStream.range(0, VIDEOS).mapToObj(video).toList();
    }
}
