package org.fewclicks.proposals;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.geometry.Tube;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.Video;

/**
 * Action localization proposals from dense trajectories (van Gemert, Jain, Gati and Snoek, BMVC 2015): cluster the
 * trajectories under each subset of their five distances, and offer every merge of two large clusters.
 */
public final class Apt {
    /** A video of at most this many frames, about two seconds, is assumed to be trimmed to its action. */
    private static final int MAX_TRIMMED_FRAME_COUNT = 50;

    /** The proposal limit grows by one multiple per {@link #MAX_TRIMMED_FRAME_COUNT} frames, up to this factor. */
    private static final int MAX_LIMIT_FACTOR = 8;

    private Apt() {}

    /**
     * The proposals of one video; empty if fewer than two trajectories reach {@code cluster-contrast}.
     *
     * @param pixelScale video pixels per pixel of the processed frames
     */
    public static List<Tube> propose(
            Video video, List<Trajectory> trajectories, double pixelScale, ProposalSettings settings) {
        List<Trajectory> salientTrajectories = trajectories.stream()
                .filter(trajectory -> trajectory.contrast() >= settings.clusterContrast())
                .toList();
        List<Tube> tubes = new ArrayList<>();
        for (Tube bounds : clusterTrajectories(salientTrajectories, pixelScale, settings)) {
            Tube tube = bounds.interpolate(bounds.first(), bounds.last());
            tube = TubeShaping.padTube(tube, settings.margin() * pixelScale, video.size());
            boolean extend = settings.ends() == ProposalSettings.Ends.EXTEND;
            if (extend) {
                tubes.add(tube.interpolate(0, video.frameCount() - 1));
            }
            if (!extend || video.frameCount() > MAX_TRIMMED_FRAME_COUNT) {
                tubes.add(tube);
            }
        }
        int limitFactor = Math.min(
                MAX_LIMIT_FACTOR, (video.frameCount() + MAX_TRIMMED_FRAME_COUNT - 1) / MAX_TRIMMED_FRAME_COUNT);
        return ProposalNms.select(tubes, settings.nmsThreshold(), limitFactor * settings.maxProposals());
    }

    private static List<Tube> clusterTrajectories(
            List<Trajectory> trajectories, double pixelScale, ProposalSettings settings) {
        List<Tube> merges = new ArrayList<>();
        if (trajectories.size() > 1) {
            TrajectoryGraph graph = new TrajectoryGraph(trajectories, (float) pixelScale);
            for (int minClusterSize = settings.minClusterSize();
                    minClusterSize > 0 && merges.isEmpty();
                    minClusterSize /= 2) {
                for (int subset = TrajectoryGraph.SUBSET_COUNT; subset > 0; subset--) {
                    SingleLinkage.run(
                            trajectories,
                            graph,
                            subset,
                            minClusterSize,
                            bounds -> merges.add(bounds.toTube(settings.deviations(), settings.smoothing())));
                }
            }
        }
        return merges;
    }
}
