package org.fewclicks.proposals;

import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;

/**
 * How clusters of trajectories become tubes.
 *
 * @param clusterContrast trajectories with a lower contrast are encoded but not clustered
 * @param minClusterSize a merge is a proposal if both clusters have at least this many trajectories
 * @param deviations maximum horizontal distance of a box edge from the points' mean, in standard deviations
 * @param margin padding around a cluster's points, in pixels of the processed frames
 * @param smoothing radius of the temporal smoothing of boxes, in frames
 * @param nmsThreshold a tube with at least this IoU with an earlier one is suppressed as a duplicate
 * @param maxProposals limit per 50 frames of a video, counted up to 400 frames
 */
public record ProposalSettings(
        @ExternalName("cluster-contrast") double clusterContrast,
        @ExternalName("least-cluster") int minClusterSize,
        @ExternalName("deviations") double deviations,
        @ExternalName("margin") double margin,
        @ExternalName("smoothing") int smoothing,
        @ExternalName("ends") Ends ends,
        @ExternalName("nms") double nmsThreshold,
        @ExternalName("most-proposals") int maxProposals) {
    /** How a tube continues before its cluster's first frame and after its last. */
    public enum Ends {
        /** The tube ends with its cluster. */
        @ExternalName("keep")
        KEEP,
        /** The first and last box are repeated to the video's ends. A video of over 50 frames gets both forms. */
        @ExternalName("extend")
        EXTEND
    }

    private static final int MAX_PROPOSAL_LIMIT = 10_000;
    private static final double UNBOUNDED_DEVIATIONS = 1000;

    public ProposalSettings {
        Preconditions.checkRange("cluster-contrast", clusterContrast, 0, 100);
        Preconditions.checkRange("least-cluster", minClusterSize, 1, 100_000);
        Preconditions.checkRange("deviations", deviations, 0.5, UNBOUNDED_DEVIATIONS);
        Preconditions.checkRange("margin", margin, 1, 100);
        Preconditions.checkRange("smoothing", smoothing, 0, 100);
        Preconditions.checkRange("nms", nmsThreshold, 0.1, 1);
        Preconditions.checkRange("most-proposals", maxProposals, 1, MAX_PROPOSAL_LIMIT);
    }

    public static ProposalSettings of(Preset preset) {
        return switch (preset) {
            case DEFAULT -> new ProposalSettings(2.5, 50, 1.7, 3, 12, Ends.EXTEND, 0.9, 48);
            case PAPER -> new ProposalSettings(0, 50, UNBOUNDED_DEVIATIONS, 15, 0, Ends.KEEP, 1, MAX_PROPOSAL_LIMIT);
        };
    }
}
