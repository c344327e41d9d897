package org.fewclicks.evaluation;

import java.util.List;

/**
 * The scores of one file of predictions.
 *
 * @param videos in the order of the counts in {@link Measure#resampled}
 * @param classes those of the truth, in alphabetical order
 * @param measures one for each of {@code metrics}
 */
public record ScoreSheet(List<String> videos, List<String> classes, List<Metric> metrics, List<ClassMeasure> measures) {
    public static ScoreSheet of(Evaluation evaluation, List<Metric> metrics) {
        return new ScoreSheet(
                evaluation.videos(),
                evaluation.classes(),
                metrics,
                metrics.stream().map(evaluation::measure).toList());
    }
}
