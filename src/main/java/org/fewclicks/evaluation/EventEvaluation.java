package org.fewclicks.evaluation;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.fewclicks.annotation.Event;
import org.fewclicks.geometry.FrameInterval;

/** The precision, recall and false alarms of a list of events, for each class and pooled over all. */
public record EventEvaluation(SortedMap<String, EventCounts> byClass, EventCounts total) {
    /**
     * The part of a video in which every instance is labeled, so that any other event is a false alarm.
     *
     * @param frames sorted and disjoint
     * @param frameRate in frames per second
     */
    public record ScoredFootage(List<FrameInterval> frames, double frameRate) {
        /** Whether it contains the middle of {@code event}. */
        public boolean contains(Event event) {
            return FrameInterval.findContaining(frames, event.frames().getMiddleFrame())
                    .isPresent();
        }

        double getMinutes() {
            return frames.stream().mapToLong(FrameInterval::getFrameCount).sum() / frameRate / 60;
        }
    }

    /** Matches and counts. If {@code footageByVideo} is empty, all events are scored and the footage's length is unknown. */
    public static EventEvaluation of(
            List<Event> events, List<EventTruth> truth, Map<String, ScoredFootage> footageByVideo) {
        BitSet correctEvents = EventMatcher.findCorrectEvents(
                events,
                truth,
                video -> Optional.ofNullable(footageByVideo.get(video))
                        .map(ScoredFootage::frameRate)
                        .orElse(1.0));
        double minutes = footageByVideo.values().stream()
                .mapToDouble(ScoredFootage::getMinutes)
                .sum();
        EventCounts none = new EventCounts(0, 0, 0, 0, minutes);
        SortedMap<String, EventCounts> byClass = new TreeMap<>();
        truth.forEach(
                instance -> byClass.merge(instance.label(), new EventCounts(1, 0, 0, 0, minutes), EventCounts::add));
        for (int i = 0; i < events.size(); i++) {
            Event event = events.get(i);
            ScoredFootage footage = footageByVideo.get(event.video());
            boolean isScored = footage == null || footage.contains(event);
            boolean isCorrect = correctEvents.get(i);
            byClass.merge(
                    event.label(),
                    new EventCounts(0, isCorrect ? 1 : 0, isScored ? 1 : 0, isScored && !isCorrect ? 1 : 0, minutes),
                    EventCounts::add);
        }
        return new EventEvaluation(byClass, byClass.values().stream().reduce(none, EventCounts::add));
    }
}
