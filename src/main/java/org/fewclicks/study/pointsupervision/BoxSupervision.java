package org.fewclicks.study.pointsupervision;

import java.util.List;
import org.fewclicks.geometry.Tube;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.learn.Svm;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.BoxLabeled;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.GroundTruthProposal;

/** The two baselines that see every box (Mettes and Snoek, Section 6.1). */
public final class BoxSupervision {
    private static final double MIN_POSITIVE_IOU = 0.6;

    private BoxSupervision() {}

    /**
     * The protocol of van Gemert et al. 2015. Positives are the ground truth and proposals above IoU 0.6; negatives are
     * proposals below IoU 0.1 and tubes of other actions.
     */
    public static OneVsRestModel fromBoxes(List<BoxLabeled> videos, LearningSettings settings, long seed) {
        NegativeSampler negatives = new NegativeSampler(videos, settings, seed);
        return OneVsRestModel.train(ProposalTrainingVideo.collectLabels(videos), label -> {
            Svm svm = negatives.createSvm(label, video -> true);
            for (BoxLabeled video : videos) {
                List<Proposal> truth = listGroundTruth(video, label);
                if (truth.isEmpty()) {
                    video.instances().forEach(other -> svm.add(other.proposal().vector(), false));
                } else {
                    List<Tube> truthTubes = truth.stream().map(Proposal::tube).toList();
                    truth.forEach(instance -> svm.add(instance.vector(), true));
                    video.candidates().proposals().stream()
                            .filter(proposal -> proposal.computeMaxIou(truthTubes) > MIN_POSITIVE_IOU)
                            .forEach(proposal -> svm.add(proposal.vector(), true));
                    negatives.addInVideoNegatives(svm, video, truth, settings.negatives());
                }
            }
            return svm.solve();
        });
    }

    /** The positives are the proposals with the highest IoU with each instance. */
    public static OneVsRestModel fromBestProposals(List<BoxLabeled> videos, LearningSettings settings, long seed) {
        NegativeSampler negatives = new NegativeSampler(videos, settings, seed);
        return OneVsRestModel.train(ProposalTrainingVideo.collectLabels(videos), label -> {
            Svm svm = negatives.createSvm(label, video -> true);
            for (BoxLabeled video : videos) {
                List<Proposal> proposals = video.candidates().proposals();
                List<Proposal> positives = listGroundTruth(video, label).stream()
                        .map(Proposal::tube)
                        .map(tube -> ScoredProposal.findMax(
                                        proposals,
                                        i -> tube.iou(proposals.get(i).tube()))
                                .proposal())
                        .toList();
                positives.forEach(positive -> svm.add(positive.vector(), true));
                negatives.addInVideoNegatives(svm, video, positives, settings.inVideoNegatives());
            }
            return svm.solve();
        });
    }

    private static List<Proposal> listGroundTruth(BoxLabeled video, String label) {
        return video.instances().stream()
                .filter(instance -> instance.label().equals(label))
                .map(GroundTruthProposal::proposal)
                .toList();
    }
}
