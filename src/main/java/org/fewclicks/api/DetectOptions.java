package org.fewclicks.api;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import org.fewclicks.base.Preconditions;

/**
 * The options of {@link Fewclicks#detect}.
 *
 * @param persons a file of person boxes for the videos; required by a model that was trained with person boxes
 * @param draw a directory for copies of the videos with the events drawn on them
 * @param leastScore from 0 to 1; detections with a lower score are omitted
 * @param events a CSV file for the events
 * @param clips a directory for a clip of each event
 * @param threshold from 0 to 1, the score that an event needs; if empty, the model's own for its class
 */
public record DetectOptions(
        Optional<Path> persons,
        Optional<Path> draw,
        double leastScore,
        Optional<Path> events,
        Optional<Path> clips,
        OptionalDouble threshold) {
    public static final DetectOptions DEFAULT = new DetectOptions(Optional.empty(), Optional.empty(), 0.03);

    public DetectOptions {
        Preconditions.checkRange("least-score", leastScore, 0, 1);
        threshold.ifPresent(value -> Preconditions.checkRange("threshold", value, 0, 1));
    }

    public DetectOptions(Optional<Path> persons, Optional<Path> draw, double leastScore) {
        this(persons, draw, leastScore, Optional.empty(), Optional.empty(), OptionalDouble.empty());
    }

    public DetectOptions withEvents(Path file) {
        return new DetectOptions(persons, draw, leastScore, Optional.of(file), clips, threshold);
    }

    public DetectOptions withClips(Path directory) {
        return new DetectOptions(persons, draw, leastScore, events, Optional.of(directory), threshold);
    }

    public DetectOptions withThreshold(double score) {
        return new DetectOptions(persons, draw, leastScore, events, clips, OptionalDouble.of(score));
    }
}
