package org.fewclicks.proposals;

import java.util.List;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.video.Video;

/**
 * The label-independent data of one video.
 *
 * @param motionCenters the center of independent motion, on each frame that has any
 */
public record VideoProposals(Video video, List<Proposal> proposals, List<FramePoint> motionCenters) {
    public VideoProposals withProposals(List<Proposal> replacements) {
        return new VideoProposals(video, replacements, motionCenters);
    }
}
