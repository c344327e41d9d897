package org.fewclicks.study.pointsupervision;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.fewclicks.annotation.Detection;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.study.pointsupervision.InferenceSettings.PersonMatch;
import org.fewclicks.study.pointsupervision.InferenceSettings.Temporal;

/** Selects a video's top-scoring proposal for each action (Mettes and Snoek, Equations 10 to 12). */
public record ProposalRanker(OneVsRestModel model, PseudoPoints pseudoPoints, InferenceSettings settings) {
    public List<Detection> detect(VideoProposals video) {
        PseudoPointType cue = settings.cue() == PseudoPointType.SELECTED ? pseudoPoints.selectCue() : settings.cue();
        List<Proposal> proposals = video.proposals();
        List<Detection> detections = new ArrayList<>();
        double[] sharedCueScores =
                cue == PseudoPointType.TRAINING_POINTS ? new double[0] : computeCueScores(cue, video, "");
        for (OneVsRestModel.ClassModel action : model.actions()) {
            double[] cueScores = cue == PseudoPointType.TRAINING_POINTS
                    ? computeCueScores(cue, video, action.label())
                    : sharedCueScores;
            ScoredProposal best = ScoredProposal.findMax(
                    proposals,
                    i -> action.classifier().score(proposals.get(i).vector()) // Equation 10
                            + cueScores[i]
                            - computeLengthPenalty(proposals.get(i), video, action.label()));
            detections.add(Detection.of(
                    video.video().name(), action.label(), "0", best.proposal().tube(), best.score()));
        }
        return detections;
    }

    /** Equation 11's second term, for each proposal. Only the training points depend on the label. */
    private double[] computeCueScores(PseudoPointType cue, VideoProposals video, String label) {
        if (cue == PseudoPointType.NONE) {
            return new double[video.proposals().size()];
        }
        double weight = pseudoPoints.getWeight(cue);
        return video.proposals().stream()
                .map(Proposal::tube)
                .mapToDouble(createOverlapFunction(cue, video, label))
                .map(overlap -> weight * overlap)
                .toArray();
    }

    private ToDoubleFunction<Tube> createOverlapFunction(PseudoPointType cue, VideoProposals video, String label) {
        if (cue == PseudoPointType.PERSON && settings.personMatch() == PersonMatch.BOX) {
            Optional<Tube> person = pseudoPoints.findPersonTube(video.video());
            return tube -> person.map(tube::iou).orElse(0.0);
        }
        List<FramePoint> points = pseudoPoints.computePoints(cue, video, label);
        return tube -> PointOverlap.computeOverlap(tube, points, video.video());
    }

    /** Equation 12's second term. */
    private double computeLengthPenalty(Proposal proposal, VideoProposals video, String label) {
        if (settings.temporal() == Temporal.NONE) {
            return 0;
        }
        double meanExtent = pseudoPoints.getPrior(label).extent();
        double extent = (double) proposal.getFrameCount() / video.video().frameCount();
        return settings.temporalWeight() * Math.abs(meanExtent - extent) / meanExtent;
    }
}
