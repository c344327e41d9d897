package org.fewclicks.tracking;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Track;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.VideoChunk;

/**
 * Within each shot, links detections with {@link ViterbiLinker}, joins the paths across occlusions with {@link
 * GapLinker}, and corrects identities with {@link CrossingResolver}. Tracklets without motion are dropped.
 */
public record ViterbiTracker(TrackerSettings settings) implements Tracker {
    @Override
    public List<Tracklet> trackChunk(ChunkContext context, List<FrameDetection> detections) {
        VideoChunk chunk = context.getChunk();
        TrackletBuilder builder = new TrackletBuilder(
                settings,
                new MedianFlowMotionModel(
                        context.getTrajectories(), chunk.video().frameCount()),
                chunk);
        ViterbiLinker linker = new ViterbiLinker(settings, chunk.getFrameRate());
        CrossingResolver resolver = new CrossingResolver(chunk, context.getFrames());
        return chunk.shots().intervals().stream()
                .map(shot -> detections.stream()
                        .filter(detection -> shot.contains(detection.frame()))
                        .toList())
                .map(shotDetections -> joinPaths(linker.linkDetections(shotDetections), chunk.getFrameRate()))
                .flatMap(paths -> resolver.resolveCrossings(paths).stream())
                .map(builder::build)
                .filter(tracklet -> context.getTrajectories().stream()
                        .anyMatch(trajectory -> containsMidpoint(tracklet.tube(), trajectory)))
                .toList();
    }

    @Override
    public List<Track> stitchTracklets(List<List<Tracklet>> trackletsByChunk, double frameRate) {
        GapLinker linker = new GapLinker(settings.maxOcclusionSeconds(), frameRate);
        List<List<Tracklet>> tracks = new ArrayList<>();
        List<List<Tracklet>> openTracks = List.of();
        for (List<Tracklet> tracklets : trackletsByChunk) {
            int[] predecessors = linker.findPredecessors(
                    openTracks.stream().map(track -> track.getLast().tube()).toList(),
                    tracklets.stream().map(Tracklet::tube).toList());
            List<List<Tracklet>> continuedTracks = new ArrayList<>();
            for (int i = 0; i < predecessors.length; i++) {
                if (predecessors[i] < 0) {
                    tracks.add(new ArrayList<>());
                }
                continuedTracks.add(predecessors[i] < 0 ? tracks.getLast() : openTracks.get(predecessors[i]));
                continuedTracks.getLast().add(tracklets.get(i));
            }
            openTracks = continuedTracks;
        }
        return tracks.stream().map(Track::new).toList();
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(ViterbiTracker.class, settings);
    }

    private List<List<FrameDetection>> joinPaths(List<List<FrameDetection>> paths, double frameRate) {
        List<Tube> tubes = paths.stream().map(CrossingResolver::toTube).toList();
        int[] predecessors = new GapLinker(settings.maxOcclusionSeconds(), frameRate).findPredecessors(tubes, tubes);
        List<List<FrameDetection>> joinedPaths = new ArrayList<>();
        for (int start = 0; start < paths.size(); start++) {
            if (predecessors[start] < 0) {
                joinedPaths.add(
                        IntStream.iterate(start, index -> index >= 0, index -> ArrayUtils.indexOf(predecessors, index))
                                .mapToObj(paths::get)
                                .flatMap(List::stream)
                                .toList());
            }
        }
        return joinedPaths;
    }

    private static boolean containsMidpoint(Tube tube, Trajectory trajectory) {
        int middle = trajectory.getMiddleStep();
        int index = tube.indexOf(trajectory.start() + middle);
        return index >= 0 && tube.box(index).contains(new Point(trajectory.x(middle), trajectory.y(middle)));
    }
}
