package org.fewclicks.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;

class EventEvaluationTest {
    private static final Box BOX = new Box(10, 10, 30, 50);

    @Test
    void aTimeRangeNeedsATemporalIouOfOneHalf() {
        List<EventTruth> truth = List.of(createRange(0, 19), createRange(100, 119));

        assertThat(countEvents(List.of(createEvent(10, 19, 0.9), createEvent(111, 119, 0.9)), truth))
                .isEqualTo(new EventCounts(2, 1, 2, 1, 0));
    }

    @Test
    void theBetterOfTwoDuplicatesMatchesAndTheOtherIsAFalseAlarm() {
        assertThat(EventMatcher.findCorrectEvents(
                        List.of(createEvent(0, 19, 0.4), createEvent(5, 19, 0.8)), List.of(createRange(0, 19)), _ -> 25)
                        .stream())
                .containsExactly(1);
    }

    @Test
    void aClickMustBeHeldInTimeAndSpaceByAnEventOfUsualLength() {
        List<Event> events = List.of(
                createEvent(0, 9, 1),
                createEvent(100, 109, 1),
                createEvent(200, 209, 1),
                createEvent(300, 329, 1),
                createEvent(400, 430, 1));
        List<EventTruth> truth = List.of(
                createClick(5, 20),
                createClick(105, 31),
                createClick(210, 20),
                createClick(305, 20),
                createClick(405, 20));

        assertThat(EventMatcher.findCorrectEvents(events, truth, _ -> 25).stream())
                .containsExactly(0, 3);
    }

    @Test
    void oneEventMatchesOneOfSeveralClicksAndNoneOfAnotherClass() {
        List<EventTruth> truth = List.of(
                createClick(5, 20),
                createClick(15, 20),
                new EventTruth("clip", "jump", new FrameInterval(0, 19), List.of()));

        EventEvaluation evaluation = EventEvaluation.of(List.of(createEvent(0, 19, 1)), truth, Map.of());

        assertThat(evaluation.byClass())
                .containsExactly(
                        Map.entry("jump", new EventCounts(1, 0, 0, 0, 0)),
                        Map.entry("wave", new EventCounts(2, 1, 1, 0, 0)));
        assertThat(evaluation.byClass().get("jump").estimatePrecision()).isEmpty();
        assertThat(evaluation.total().estimateFalseAlarmsPerMinute()).isEmpty();
    }

    @Test
    void outsideTheScoredFootageAnEventCountsOnlyForRecall() {
        List<Event> events = List.of(
                createEvent(0, 19, 1),
                createEvent(100, 119, 1),
                createEvent(1000, 1019, 1),
                createEvent(1100, 1119, 1));

        EventCounts counts = EventEvaluation.of(
                        events,
                        List.of(createRange(0, 19), createRange(1000, 1019)),
                        Map.of("clip", new EventEvaluation.ScoredFootage(List.of(new FrameInterval(0, 749)), 25)))
                .total();

        assertThat(counts).isEqualTo(new EventCounts(2, 2, 2, 1, 0.5));
    }

    /** The bounds are those of the published tables for Wilson's and Garwood's intervals. */
    @Test
    void intervalsHaveTheirKnownValues() {
        EventCounts counts = new EventCounts(10, 8, 13, 5, 2);

        EventCounts.Estimate recall = counts.estimateRecall().orElseThrow();
        EventCounts.Estimate falseAlarms = counts.estimateFalseAlarmsPerMinute().orElseThrow();

        assertThat(new double[] {recall.value(), recall.lowerBound(), recall.upperBound()})
                .containsExactly(new double[] {0.8, 0.490, 0.943}, within(1e-3));
        assertThat(new double[] {falseAlarms.value(), falseAlarms.lowerBound(), falseAlarms.upperBound()})
                .containsExactly(new double[] {2.5, 1.623 / 2, 11.668 / 2}, within(1e-3));
    }

    private static EventCounts countEvents(List<Event> events, List<EventTruth> truth) {
        return EventEvaluation.of(events, truth, Map.of()).total();
    }

    private static Event createEvent(int first, int last, double score) {
        return Event.of(Detection.of("clip", "wave", Integer.toString(first), Tube.still(first, last, BOX), score));
    }

    private static EventTruth createRange(int first, int last) {
        return new EventTruth("clip", "wave", new FrameInterval(first, last), List.of());
    }

    private static EventTruth createClick(int frame, double x) {
        return new EventTruth(
                "clip", "wave", new FrameInterval(frame, frame), List.of(new FramePoint(frame, new Point(x, 30))));
    }
}
