package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.IntervalIndex;
import org.fewclicks.geometry.Tube;

/** Non-maximum suppression over the detections of one video. */
final class DuplicateSuppressor {
    /** Tubes with this mean IoU on their common frames show the same actor. */
    private static final double DUPLICATE_IOU = 0.35;

    /** Tubes with at most this IoU show different actors. */
    private static final double DISTINCT_IOU = 0.15;

    /** The factor on the score of a duplicate. */
    private static final double DUPLICATE_WEIGHT = 0.3;

    /** The fraction of the shorter tube's frames that the other must share to suppress it. */
    private static final double MIN_COMMON_FRACTION = 0.5;

    private DuplicateSuppressor() {}

    /** Lowers each score by the overlap with a better detection of its class (Bodla et al. 2017). */
    static List<Detection> decayDuplicates(List<Detection> detections) {
        Map<String, IntervalIndex<Tube>> betterTubesByLabel = new HashMap<>();
        List<Detection> decayed = new ArrayList<>();
        detections.stream()
                .sorted(Comparator.comparingDouble(Detection::score).reversed())
                .forEachOrdered(detection -> {
                    Tube tube = detection.instance().tube();
                    IntervalIndex<Tube> betterTubes = betterTubesByLabel.computeIfAbsent(
                            detection.instance().label(), _ -> new IntervalIndex<>());
                    double fraction = Math.clamp(
                            (findMaxIou(tube, betterTubes) - DISTINCT_IOU) / (DUPLICATE_IOU - DISTINCT_IOU), 0, 1);
                    decayed.add(detection.withScore(detection.score() * (1 - fraction * (1 - DUPLICATE_WEIGHT))));
                    betterTubes.add(FrameInterval.of(tube), tube);
                });
        return decayed;
    }

    /** Keeps one event, of one class, for an actor at a time. Returns them in order of time. */
    static List<Event> selectEvents(List<Event> candidates) {
        IntervalIndex<Tube> keptTubes = new IntervalIndex<>();
        List<Event> events = new ArrayList<>();
        candidates.stream()
                .sorted(Comparator.comparingDouble(Event::score).reversed())
                .forEachOrdered(event -> {
                    Tube tube = event.tube().orElseThrow();
                    if (findMaxIou(tube, keptTubes) < DUPLICATE_IOU) {
                        keptTubes.add(event.frames(), tube);
                        events.add(event);
                    }
                });
        events.sort(Comparator.comparingInt(event -> event.frames().first()));
        return events;
    }

    private static double findMaxIou(Tube tube, IntervalIndex<Tube> others) {
        FrameInterval frames = FrameInterval.of(tube);
        return others.findOverlapping(frames).stream()
                .filter(other -> frames.countCommonFrames(FrameInterval.of(other))
                        >= MIN_COMMON_FRACTION * Math.min(tube.length(), other.length()))
                .mapToDouble(tube::computeSpatialIou)
                .max()
                .orElse(0);
    }
}
