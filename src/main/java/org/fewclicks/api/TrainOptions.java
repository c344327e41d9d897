package org.fewclicks.api;

import java.nio.file.Path;
import java.util.Optional;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.detection.DetectorSettings;

/**
 * The options of {@link Fewclicks#train(Path, AnnotationSet, TrainOptions)}.
 *
 * @param persons a file of person boxes for the videos; if empty, an actor detector is trained
 * @param seed of all random streams
 * @param foldCount the number of folds of the cross-validation that calibrates and evaluates the model, from 2 to 10;
 *     0 skips it
 */
public record TrainOptions(Optional<Path> persons, DetectorSettings settings, int seed, int foldCount) {
    /** What the {@code train} command uses. */
    public static final TrainOptions DEFAULT =
            new TrainOptions(Optional.empty(), DetectorSettings.of(Preset.DEFAULT), 1, 3);

    public TrainOptions {
        if (foldCount != 0) {
            Preconditions.checkRange("foldCount", foldCount, 2, 10);
        }
    }

    public TrainOptions withPersons(Path file) {
        return new TrainOptions(Optional.of(file), settings, seed, foldCount);
    }

    public TrainOptions withSettings(DetectorSettings newSettings) {
        return new TrainOptions(persons, newSettings, seed, foldCount);
    }

    public TrainOptions withSeed(int newSeed) {
        return new TrainOptions(persons, settings, newSeed, foldCount);
    }

    public TrainOptions withFoldCount(int count) {
        return new TrainOptions(persons, settings, seed, count);
    }
}
