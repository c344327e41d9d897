package org.fewclicks.evaluation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.SparseTracks;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/** Rejects detections on frames where the truth has an action but no box, since they would count as false. */
final class SparseTruthCheck {
    private record VideoClass(String video, String label) {}

    private SparseTruthCheck() {}

    static void validate(List<AnnotatedTrack> tracks, List<Detection> detections) {
        Map<VideoClass, List<FrameInterval>> unlabeledFrames = findUnlabeledFrames(tracks);
        if (unlabeledFrames.isEmpty()) {
            return;
        }
        for (Detection detection : detections) {
            Instance instance = detection.instance();
            List<FrameInterval> intervals =
                    unlabeledFrames.getOrDefault(new VideoClass(instance.video(), instance.label()), List.of());
            for (int i = 0; i < instance.tube().length() && !intervals.isEmpty(); i++) {
                int frame = instance.tube().frame(i);
                if (FrameInterval.findContaining(intervals, frame).isPresent()) {
                    throw new BadInputException("the truth is sparse: '" + instance.label() + "' in video '"
                            + instance.video() + "' has boxes on only some frames, so the detection on frame " + frame
                            + " would count as false. Score only the annotated frames with --frames annotated, or"
                            + " treat frames without a box as background with --frames all");
                }
            }
        }
    }

    /** Returns the gaps of sparse tracks and, where most tracks have one box, the frames adjacent to isolated ones. */
    private static Map<VideoClass, List<FrameInterval>> findUnlabeledFrames(List<AnnotatedTrack> tracks) {
        Map<VideoClass, List<FrameInterval>> intervals = new HashMap<>();
        Map<VideoClass, Set<Integer>> singleBoxFrames = new HashMap<>();
        int singleBoxCount = 0;
        for (AnnotatedTrack track : tracks) {
            VideoClass key = new VideoClass(track.video(), track.label());
            Tube tube = track.boxes().orElseThrow().getTube();
            if (SparseTracks.isSparse(track)) {
                intervals.computeIfAbsent(key, _ -> new ArrayList<>()).addAll(findGaps(track, tube));
            } else if (tube.length() == 1 && track.extent().isEmpty()) {
                singleBoxFrames.computeIfAbsent(key, _ -> new HashSet<>()).add(tube.first());
                singleBoxCount++;
            }
        }
        if (2 * singleBoxCount > tracks.size()) {
            singleBoxFrames.forEach((key, frames) -> {
                List<Integer> isolatedFrames = frames.stream()
                        .filter(frame -> !frames.contains(frame - 1) && !frames.contains(frame + 1))
                        .toList();
                if (2 * isolatedFrames.size() > frames.size()) {
                    List<FrameInterval> adjacentFrames = intervals.computeIfAbsent(key, _ -> new ArrayList<>());
                    for (int frame : isolatedFrames) {
                        addIfNonEmpty(adjacentFrames, Math.max(0, frame - 1), frame - 1);
                        addIfNonEmpty(adjacentFrames, frame + 1, frame + 1);
                    }
                }
            });
        }
        intervals.replaceAll((_, unsorted) -> FrameInterval.mergeOverlapping(unsorted));
        return intervals;
    }

    private static List<FrameInterval> findGaps(AnnotatedTrack track, Tube tube) {
        List<FrameInterval> gaps = new ArrayList<>();
        int index = 0;
        for (FrameInterval interval : SparseTracks.findActiveIntervals(track)) {
            int gapStart = interval.first();
            for (; index < tube.length() && tube.frame(index) <= interval.last(); index++) {
                addIfNonEmpty(gaps, gapStart, tube.frame(index) - 1);
                gapStart = Math.max(gapStart, tube.frame(index) + 1);
            }
            addIfNonEmpty(gaps, gapStart, interval.last());
        }
        return gaps;
    }

    private static void addIfNonEmpty(List<FrameInterval> intervals, int first, int last) {
        if (first >= 0 && first <= last) {
            intervals.add(new FrameInterval(first, last));
        }
    }
}
