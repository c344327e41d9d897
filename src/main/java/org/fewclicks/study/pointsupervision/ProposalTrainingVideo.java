package org.fewclicks.study.pointsupervision;

import java.util.List;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.VideoProposals;

/** A training video: its proposals, and only the labels of one supervision type. */
public sealed interface ProposalTrainingVideo {
    VideoProposals candidates();

    /** The distinct action labels of the video. */
    List<String> labels();

    /** The distinct labels of {@code videos}, sorted. */
    static List<String> collectLabels(List<? extends ProposalTrainingVideo> videos) {
        return videos.stream()
                .flatMap(video -> video.labels().stream())
                .distinct()
                .sorted()
                .toList();
    }

    record VideoLabeled(VideoProposals candidates, List<String> labels) implements ProposalTrainingVideo {}

    record PointLabeled(VideoProposals candidates, List<PointInstance> instances) implements ProposalTrainingVideo {
        @Override
        public List<String> labels() {
            return instances.stream().map(PointInstance::label).distinct().toList();
        }
    }

    record BoxLabeled(VideoProposals candidates, List<GroundTruthProposal> instances) implements ProposalTrainingVideo {
        @Override
        public List<String> labels() {
            return instances.stream().map(GroundTruthProposal::label).distinct().toList();
        }
    }

    /** A ground-truth tube, encoded like a proposal. */
    record GroundTruthProposal(String label, Proposal proposal) {}
}
