package org.fewclicks.study.pointsupervision;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.geometry.Tube;
import org.fewclicks.learn.LinearModel;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.learn.Svm;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.PointLabeled;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.VideoLabeled;

/**
 * Multiple instance learning over proposals, with the points' overlap as a prior (Mettes and Snoek, Section 3.2).
 * Equation 4 is solved by alternating between training an SVM on the selected proposals and selecting by Equation 5.
 * In-video negatives enter only the final SVM.
 */
public final class ProposalMining {
    private final LearningSettings settings;
    private final long seed;
    private final List<? extends ProposalTrainingVideo> videos;
    private final NegativeSampler negatives;

    private ProposalMining(List<? extends ProposalTrainingVideo> videos, LearningSettings settings, long seed) {
        this.settings = settings;
        this.seed = seed;
        this.videos = videos;
        negatives = new NegativeSampler(videos, settings, seed);
    }

    /** Each instance is a bag of its video's proposals, and starts from the one that overlaps its points most. */
    public static OneVsRestModel fromPoints(List<PointLabeled> videos, LearningSettings settings, long seed) {
        ProposalMining mining = new ProposalMining(videos, settings, seed);
        return OneVsRestModel.train(
                ProposalTrainingVideo.collectLabels(videos),
                label -> mining.mine(label, index -> {
                    VideoProposals video = videos.get(index).candidates();
                    return videos.get(index).instances().stream()
                            .filter(instance -> instance.label().equals(label))
                            .map(instance -> evaluateTubes(video, tube -> switch (settings.miningOverlap()) {
                                case SPATIAL -> PointOverlap.computeOverlap(tube, instance.points(), video.video());
                                case SPATIO_TEMPORAL ->
                                    PointOverlap.computeSpatioTemporal(tube, instance.points(), video.video());
                            }))
                            .map(overlaps -> new Bag(video.proposals(), overlaps, overlaps))
                            .toList();
                }));
    }

    /** With a uniform prior. Each video starts from its largest proposal, as images do in Cinbis et al. 2017. */
    public static OneVsRestModel fromVideoLabels(List<VideoLabeled> videos, LearningSettings settings, long seed) {
        ProposalMining mining = new ProposalMining(videos, settings, seed);
        return OneVsRestModel.train(
                ProposalTrainingVideo.collectLabels(videos),
                label -> mining.mine(label, index -> {
                    VideoProposals video = videos.get(index).candidates();
                    return videos.get(index).labels().contains(label)
                            ? List.of(new Bag(
                                    video.proposals(),
                                    evaluateTubes(video, tube -> 0),
                                    evaluateTubes(video, Tube::volume)))
                            : List.of();
                }));
    }

    private LinearModel mine(String label, IntFunction<List<Bag>> bagsOfVideo) {
        List<List<Bag>> byVideo =
                IntStream.range(0, videos.size()).mapToObj(bagsOfVideo).toList();
        int[] folds = assignFolds(label, byVideo);
        List<Fold> foldModels = IntStream.range(0, settings.folds())
                .mapToObj(fold -> new Fold(label, byVideo, folds, fold))
                .toList();
        for (int iteration = 0; iteration < settings.iterations(); iteration++) {
            List<LinearModel> classifiers = foldModels.stream().map(Fold::train).toList();
            for (int video = 0; video < videos.size(); video++) {
                for (Bag bag : byVideo.get(video)) {
                    bag.selectProposal(classifiers.get(folds[video]), settings.priorWeight());
                }
            }
        }
        Fold finalModel = new Fold(label, byVideo, folds, -1);
        for (int video = 0; video < videos.size(); video++) {
            List<Proposal> mined =
                    byVideo.get(video).stream().map(bag -> bag.selected).toList();
            negatives.addInVideoNegatives(finalModel.svm, videos.get(video), mined, settings.inVideoNegatives());
        }
        return finalModel.train();
    }

    /** Assigns each video a fold, stratified by whether it contains the action. */
    private int[] assignFolds(String label, List<List<Bag>> byVideo) {
        int[] folds = new int[videos.size()];
        int[] assignedCounts = new int[2];
        for (int video : RandomStreams.sampleWithoutReplacement(
                RandomStreams.createStream(seed, "folds", label), videos.size(), videos.size())) {
            folds[video] = assignedCounts[byVideo.get(video).isEmpty() ? 0 : 1]++ % settings.folds();
        }
        return folds;
    }

    private static double[] evaluateTubes(VideoProposals video, ToDoubleFunction<Tube> value) {
        return video.proposals().stream().map(Proposal::tube).mapToDouble(value).toArray();
    }

    /** A bag of proposals, of which one is selected as the positive. */
    private static final class Bag {
        private final List<Proposal> proposals;
        private final double[] prior;
        private Proposal selected;

        Bag(List<Proposal> proposals, double[] prior, double[] initialScores) {
            this.proposals = proposals;
            this.prior = prior;
            selected = ScoredProposal.findMax(proposals, i -> initialScores[i]).proposal();
        }

        /** Equation 5. */
        void selectProposal(LinearModel classifier, double priorWeight) {
            selected = ScoredProposal.findMax(
                            proposals, i -> classifier.score(proposals.get(i).vector()) + priorWeight * prior[i])
                    .proposal();
        }
    }

    /** The SVM on all videos outside one fold, warm-started between iterations. */
    private final class Fold {
        private final Svm svm;
        private final List<Bag> bags = new ArrayList<>();
        private final List<Svm.DualExample> positives = new ArrayList<>();

        Fold(String label, List<List<Bag>> byVideo, int[] folds, int heldOutFold) {
            svm = negatives.createSvm(label, video -> folds[video] != heldOutFold);
            IntStream.range(0, videos.size())
                    .filter(video -> folds[video] != heldOutFold)
                    .forEach(video -> bags.addAll(byVideo.get(video)));
            bags.forEach(bag -> positives.add(svm.add(bag.selected.vector(), true)));
        }

        LinearModel train() {
            for (int i = 0; i < bags.size(); i++) {
                svm.replace(positives.get(i), bags.get(i).selected.vector());
            }
            return svm.solve();
        }
    }
}
