package org.fewclicks.tracking;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameDetection;

/** Extracts the best-scoring path of detections by dynamic programming, removes it, and repeats. A path may skip frames. */
record ViterbiLinker(TrackerSettings settings, double frameRate) {
    private static final double REFERENCE_FRAME_RATE = 30;

    /** Bounds the time for one shot of one chunk. */
    private static final int MAX_PATH_COUNT = 200;

    /** The paths, best first, each in frame order. */
    List<List<FrameDetection>> linkDetections(List<FrameDetection> detections) {
        List<FrameDetection> remaining = new ArrayList<>(detections);
        remaining.sort(Comparator.comparingInt(FrameDetection::frame).thenComparingDouble(FrameDetection::score));
        List<List<FrameDetection>> paths = new ArrayList<>();
        for (int count = 0; count < MAX_PATH_COUNT && !remaining.isEmpty(); count++) {
            List<FrameDetection> path = findBestPath(remaining);
            double scoreSum = path.stream().mapToDouble(FrameDetection::score).sum();
            if (count > 0 && scoreSum < settings.minPathScore() * frameRate) {
                break;
            }
            if (count < settings.basePathCount() || scoreSum >= settings.minExtraPathScore() * path.size()) {
                paths.add(path);
            }
            Map<Integer, Box> boxByFrame =
                    path.stream().collect(Collectors.toMap(FrameDetection::frame, FrameDetection::box));
            remaining.removeIf(detection -> {
                Box box = boxByFrame.get(detection.frame());
                return box != null
                        && (box.equals(detection.box()) || box.iou(detection.box()) > settings.duplicateIouThreshold());
            });
        }
        return paths;
    }

    /** @param detections sorted by frame */
    private List<FrameDetection> findBestPath(List<FrameDetection> detections) {
        double maxGap = Math.max(1, settings.maxGapSeconds() * frameRate);
        double linkCostWeight = settings.linkCostWeight() * frameRate / REFERENCE_FRAME_RATE;
        double[] pathScores = new double[detections.size()];
        int[] backpointers = new int[pathScores.length];
        int bestEnd = 0;
        for (int i = 0; i < pathScores.length; i++) {
            FrameDetection current = detections.get(i);
            backpointers[i] = -1;
            for (int j = i - 1; j >= 0 && current.frame() - detections.get(j).frame() <= maxGap; j--) {
                FrameDetection previous = detections.get(j);
                double iou = previous.frame() < current.frame() && pathScores[j] > pathScores[i]
                        ? previous.box().iou(current.box())
                        : 0;
                double score = pathScores[j] - linkCostWeight * (1 - iou) * (1 - iou);
                if (iou >= settings.minLinkIou() && score > pathScores[i]) {
                    pathScores[i] = score;
                    backpointers[i] = j;
                }
            }
            pathScores[i] += current.score();
            bestEnd = pathScores[i] > pathScores[bestEnd] ? i : bestEnd;
        }
        Deque<FrameDetection> path = new ArrayDeque<>();
        for (int index = bestEnd; index >= 0; index = backpointers[index]) {
            path.push(detections.get(index));
        }
        return List.copyOf(path);
    }
}
