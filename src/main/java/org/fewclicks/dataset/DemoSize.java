package org.fewclicks.dataset;

import java.util.List;
import org.fewclicks.base.ExternalName;
import org.fewclicks.dataset.demo.DemoClip;
import org.fewclicks.dataset.demo.Difficulty;

/** The variants of the demo set. */
public enum DemoSize {
    @ExternalName("full")
    FULL(Difficulty.STANDARD, 6, 10, 8),
    /** A subset, for tests. */
    @ExternalName("small")
    SMALL(Difficulty.STANDARD, 4, 5, 3),
    /** Short clips without clutter, on which every method scores well above zero at IoU 0.5, for the golden tests. */
    @ExternalName("easy")
    EASY(Difficulty.EASY, 3, 8, 8);

    @SuppressWarnings("ImmutableEnumChecker") // A record of numbers and strings.
    private final Difficulty difficulty;

    private final int classCount;
    private final int trainPerClass;
    private final int testPerClass;

    DemoSize(Difficulty difficulty, int classCount, int trainPerClass, int testPerClass) {
        this.difficulty = difficulty;
        this.classCount = classCount;
        this.trainPerClass = trainPerClass;
        this.testPerClass = testPerClass;
    }

    List<DemoClip> listTrainClips() {
        return DemoClip.list(difficulty, "train", classCount, trainPerClass);
    }

    List<DemoClip> listTestClips() {
        return DemoClip.list(difficulty, "test", classCount, testPerClass);
    }
}
