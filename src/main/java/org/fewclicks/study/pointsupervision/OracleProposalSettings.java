package org.fewclicks.study.pointsupervision;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.ProposalPipeline.EncodedProposals;
import org.fewclicks.proposals.VideoProposals;

/**
 * Improves the proposals of training and test videos with their ground truth (Mettes and Snoek, Section 6.2). The
 * resulting scores are upper bounds.
 *
 * @param epsilon the fraction of low-IoU proposals that is removed, 0 to 1
 */
public record OracleProposalSettings(
        @ExternalName("oracle") OracleMode oracle,
        @ExternalName("epsilon") double epsilon) {
    static final OracleProposalSettings NONE = new OracleProposalSettings(OracleMode.NONE, 0);

    /** A proposal with at most this IoU with every instance is a candidate for removal. */
    static final double LOW_IOU_THRESHOLD = 0.5;

    /** Whether the ground-truth tubes are added to the proposals. */
    public enum OracleMode {
        @ExternalName("none")
        NONE,
        @ExternalName("truth")
        TRUTH
    }

    public OracleProposalSettings {
        Preconditions.checkRange("epsilon", epsilon, 0, 1);
        if (oracle == OracleMode.NONE && epsilon > 0) {
            throw new BadInputException("epsilon=" + epsilon
                    + " needs oracle=truth: proposals are removed by their IoU with the ground truth");
        }
    }

    /** Applies the oracle to a video whose extra tubes are its ground truth. A video without instances is unchanged. */
    VideoProposals applyTo(EncodedProposals video, long seed) {
        VideoProposals candidates = video.videoProposals();
        if (oracle == OracleMode.NONE || video.extras().isEmpty()) {
            return candidates;
        }
        List<Proposal> proposals = candidates.proposals();
        int[] lowIouIndices = IntStream.range(0, proposals.size())
                .filter(i -> video.extras().stream()
                        .allMatch(truth -> truth.tube().iou(proposals.get(i).tube()) <= LOW_IOU_THRESHOLD))
                .toArray();
        int count = (int) Math.round(epsilon * lowIouIndices.length);
        BitSet removed = new BitSet();
        for (int index : RandomStreams.sampleWithoutReplacement(
                RandomStreams.createStream(seed, "oracle", candidates.video().name()), lowIouIndices.length, count)) {
            removed.set(lowIouIndices[index]);
        }
        List<Proposal> kept = new ArrayList<>();
        IntStream.range(0, proposals.size()).filter(i -> !removed.get(i)).forEach(i -> kept.add(proposals.get(i)));
        kept.addAll(video.extras());
        return candidates.withProposals(kept);
    }
}
