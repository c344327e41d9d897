package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.ConnectedComponent;
import org.fewclicks.nn.Heatmap;

/**
 * Builds tubes from per-frame box heatmaps. Connected components are linked through the whole video by the Viterbi
 * algorithm (Gkioxari and Malik 2015), and each path is trimmed to the intervals whose strength reaches a threshold.
 *
 * @param maxPathCount the maximum number of simultaneous instances
 * @param minStrength the trimming threshold of the first path, in [0, 1]; at 0, only empty frames are trimmed
 */
public record ViterbiTubeLinker(int maxPathCount, double minStrength) {
    /** The strength at which an action has probability 0.5; the trimming threshold of all paths but the first. */
    private static final double STRENGTH_THRESHOLD = 0.5;

    /** Heatmaps are averaged over this many frames on each side. */
    private static final int HEATMAP_SMOOTHING_RADIUS = 2;

    /** For trimming, strengths are averaged over this many frames on each side. */
    private static final int STRENGTH_SMOOTHING_RADIUS = 7;

    private static final int MIN_TUBE_LENGTH = 10;

    /** The weight of the IoU between consecutive boxes in a path's score. */
    private static final double IOU_WEIGHT = 1;

    private static final ConnectedComponent EMPTY_COMPONENT = new ConnectedComponent(new Box(0, 0, 0, 0), 0, 0);

    /** A tube and the mean strength of its components. */
    public record ScoredTube(Tube tube, double strength) {}

    /** Estimates the instance count and the trimming threshold from the labeled frames. */
    public static ViterbiTubeLinker of(LabeledFramePool labels) {
        return new ViterbiTubeLinker(
                labels.streamInstanceCounts().reduce(1, Math::max),
                STRENGTH_THRESHOLD * labels.estimateUntrimmedDegree());
    }

    public List<ScoredTube> linkTubes(List<Heatmap> boxHeatmaps, Size frameSize) {
        List<List<ConnectedComponent>> components = IntStream.range(0, boxHeatmaps.size())
                .<List<ConnectedComponent>>mapToObj(frameIndex -> new ArrayList<>(ConnectedComponent.findComponents(
                        Heatmap.averageOverFrames(frameIndex, HEATMAP_SMOOTHING_RADIUS, boxHeatmaps))))
                .toList();
        List<ScoredTube> tubes = new ArrayList<>();
        for (int i = 0; i < maxPathCount; i++) {
            tubes.addAll(trimPath(removeBestPath(components), i == 0 ? minStrength : STRENGTH_THRESHOLD, frameSize));
        }
        return tubes;
    }

    /** Returns the highest-scoring path, and removes its component from each frame's list. */
    private static ConnectedComponent[] removeBestPath(List<List<ConnectedComponent>> components) {
        components.stream().filter(List::isEmpty).forEach(candidates -> candidates.add(EMPTY_COMPONENT));
        int[][] backPointers = new int[components.size()][];
        double[] pathScores = new double[0];
        for (int frame = 0; frame < components.size(); frame++) {
            List<ConnectedComponent> current = components.get(frame);
            double[] nextScores = new double[current.size()];
            backPointers[frame] = new int[current.size()];
            for (int i = 0; i < nextScores.length; i++) {
                ConnectedComponent component = current.get(i);
                for (int j = 0; j < pathScores.length; j++) {
                    double pathScore = pathScores[j]
                            + IOU_WEIGHT
                                    * components.get(frame - 1).get(j).box().iou(component.box());
                    if (pathScore > nextScores[i]) {
                        nextScores[i] = pathScore;
                        backPointers[frame][i] = j;
                    }
                }
                // The mass term prefers the larger of two equally strong components.
                nextScores[i] += component.score() + Math.sqrt(component.mass());
            }
            pathScores = nextScores;
        }
        int best = 0;
        for (int i = 1; i < pathScores.length; i++) {
            best = pathScores[i] > pathScores[best] ? i : best;
        }
        ConnectedComponent[] path = new ConnectedComponent[components.size()];
        for (int frame = path.length - 1; frame >= 0; frame--) {
            path[frame] = components.get(frame).remove(best);
            best = backPointers[frame][best];
        }
        return path;
    }

    private static List<ScoredTube> trimPath(ConnectedComponent[] path, double minStrength, Size frameSize) {
        List<ScoredTube> tubes = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= path.length; end++) {
            if (end == path.length
                    || path[end].mass() == 0
                    || computeMeanStrength(path, end - STRENGTH_SMOOTHING_RADIUS, end + STRENGTH_SMOOTHING_RADIUS + 1)
                            < minStrength) {
                if (end - start >= Math.min(MIN_TUBE_LENGTH, path.length)) {
                    Tube.Builder tube = new Tube.Builder();
                    for (int frameIndex = start; frameIndex < end; frameIndex++) {
                        tube.add(frameIndex, path[frameIndex].box().scaled(frameSize.width(), frameSize.height()));
                    }
                    tubes.add(new ScoredTube(tube.build(), computeMeanStrength(path, start, end)));
                }
                start = end + 1;
            }
        }
        return tubes;
    }

    private static double computeMeanStrength(ConnectedComponent[] path, int from, int to) {
        return IntStream.range(Math.max(0, from), Math.min(path.length, to))
                .mapToDouble(frame -> path[frame].score())
                .average()
                .orElseThrow();
    }
}
