package org.fewclicks.experiment;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A contrast: a statistic of some terms, and the interval in which a claim expects it.
 *
 * @param statistic a function of the values of {@code terms}, in their order
 * @param lenient if true, the comparison affects the verdict only when it fails
 * @param maxMagnitude the largest absolute value that {@code statistic} can have, to which its interval is clamped
 */
record ClaimComparison(
        String description,
        List<Cell> terms,
        ToDoubleFunction<double[]> statistic,
        AcceptanceInterval interval,
        boolean lenient,
        double maxMagnitude) {
    /** Whether each value in {@code selector} occurs in one of the terms. */
    boolean involves(ConfigurationFilter selector) {
        return selector.values().entrySet().stream()
                .allMatch(entry -> terms.stream()
                        .map(term -> term.getValue(entry.getKey()))
                        .toList()
                        .containsAll(entry.getValue()));
    }
}
