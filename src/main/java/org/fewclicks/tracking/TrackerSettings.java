package org.fewclicks.tracking;

import org.fewclicks.base.Preconditions;

/**
 * The settings of {@link ViterbiTracker}. A model file does not store them, so a change of {@link #DEFAULT} changes the
 * detections of existing models.
 *
 * @param maxGapSeconds the longest time between linked detections, and by which a tracklet is extended to either end
 *     of its shot
 * @param maxOcclusionSeconds the longest time between two paths that are joined by their positions and velocities
 * @param minLinkIou detections with a lower IoU are not linked
 * @param linkCostWeight a link costs this times (1 - IoU) squared, in units of detection score at 30 frames per second
 * @param duplicateIouThreshold detections whose IoU with a linked path exceeds this are suppressed as duplicates
 * @param minPathScore the integral of detection score over seconds that every path after the first must reach
 * @param basePathCount this many paths of a shot are kept whatever their mean score
 * @param minExtraPathScore the mean detection score that further paths need
 * @param smoothingSeconds boxes are averaged over this time on each side
 */
public record TrackerSettings(
        double maxGapSeconds,
        double maxOcclusionSeconds,
        double minLinkIou,
        double linkCostWeight,
        double duplicateIouThreshold,
        double minPathScore,
        int basePathCount,
        double minExtraPathScore,
        double smoothingSeconds) {
    public static final TrackerSettings DEFAULT = new TrackerSettings(0.7, 2, 0.15, 1, 0.6, 0.067, 4, 0.2, 0.07);

    public TrackerSettings {
        Preconditions.checkRange("maxGapSeconds", maxGapSeconds, 0, 60);
        Preconditions.checkRange("maxOcclusionSeconds", maxOcclusionSeconds, 0.01, 60);
        Preconditions.checkRange("minLinkIou", minLinkIou, 0.001, 1);
        Preconditions.checkRange("linkCostWeight", linkCostWeight, 0, 1000);
        Preconditions.checkRange("duplicateIouThreshold", duplicateIouThreshold, 0, 1);
        Preconditions.checkRange("minPathScore", minPathScore, 0, 10_000);
        Preconditions.checkRange("basePathCount", basePathCount, 1, 10_000);
        Preconditions.checkRange("minExtraPathScore", minExtraPathScore, 0, 1);
        Preconditions.checkRange("smoothingSeconds", smoothingSeconds, 0, 60);
    }
}
