package org.fewclicks.experiment;

import org.fewclicks.base.ExternalName;
import org.fewclicks.dataset.Dataset;

/** A property of the test videos without which a claim is not testable. */
enum DataRequirement {
    @ExternalName("untrimmed")
    UNTRIMMED;

    /** Test videos are trimmed if their instances span, on average, at least this fraction of the frames. */
    private static final double MIN_TRIMMED_FRACTION = 0.95;

    boolean isMetBy(Dataset data) {
        return data.test().stream()
                        .flatMapToDouble(sample -> sample.boxes().stream()
                                .mapToDouble(instance -> (instance.tube().last()
                                                - instance.tube().first()
                                                + 1.0)
                                        / sample.video().frameCount()))
                        .average()
                        .orElse(0)
                < MIN_TRIMMED_FRACTION;
    }

    String describeViolation() {
        return "the test videos are trimmed to their actions";
    }
}
