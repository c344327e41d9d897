package org.fewclicks.study.activelabeling;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.MaskEvaluation;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.evaluation.Metric;

/** Region similarity (J) and boundary accuracy (F) of one set of predictions, memoized per metric. */
public final class SegmentationScores {
    private static final String OVERALL = "overall";
    private static final List<String> CATEGORY_METRICS = List.of("j-seen", "j-unseen", "f-seen", "f-unseen");

    public static final List<String> METRICS = Stream.concat(Stream.of(OVERALL, "j", "f"), CATEGORY_METRICS.stream())
            .toList();

    private final List<String> videos;
    private final List<MaskInstance> truth;
    private final List<MaskInstance> predicted;
    private final Set<String> seenCategories;
    private final boolean hasUnseen;
    private final Map<String, Measure> measuresByMetric = new ConcurrentHashMap<>();

    /**
     * @param truth the objects of the test videos of {@code dataset}, each {@linkplain #trimToFirstMask trimmed}
     * @param seenCategories the labels of the training objects
     */
    public SegmentationScores(
            Dataset dataset, List<MaskInstance> truth, List<MaskInstance> predicted, Set<String> seenCategories) {
        this.truth = truth;
        this.predicted = predicted;
        this.seenCategories = seenCategories;
        videos = dataset.test().stream().map(sample -> sample.video().name()).toList();
        hasUnseen = truth.stream().anyMatch(object -> !seenCategories.contains(object.label()));
    }

    /** {@code object} from its first mask that is not empty, which is the given one; empty if it is never visible. */
    public static Optional<MaskInstance> trimToFirstMask(MaskInstance object) {
        return object.masks().entrySet().stream()
                .filter(entry -> entry.getValue().area() > 0)
                .findFirst()
                .map(first -> new MaskInstance(
                        object.video(),
                        object.label(),
                        object.track(),
                        object.masks().tailMap(first.getKey(), true)));
    }

    /** Measures one of {@link #METRICS}. */
    public Measure measure(String metric) {
        if (metric.equals(OVERALL)) {
            return new MacroAverage((hasUnseen ? CATEGORY_METRICS : List.of("j", "f"))
                    .stream().map(this::measure).toList());
        }
        return CATEGORY_METRICS.contains(metric) && !hasUnseen
                ? new Measure.Fixed(Double.NaN)
                : measuresByMetric.computeIfAbsent(metric, this::computeMeasure);
    }

    private Measure computeMeasure(String metric) {
        String[] parts = metric.split("-", -1);
        List<MaskInstance> selectedTruth = truth.stream()
                .filter(object ->
                        parts.length == 1 || seenCategories.contains(object.label()) == parts[1].equals("seen"))
                .toList();
        return new MaskEvaluation(videos, selectedTruth, predicted).measure(Metric.parse(parts[0]));
    }

    private record MacroAverage(List<Measure> parts) implements Measure {
        @Override
        public double value() {
            return parts.stream().mapToDouble(Measure::value).sum() / parts.size();
        }

        @Override
        public double resampled(int[] counts) {
            return parts.stream().mapToDouble(part -> part.resampled(counts)).sum() / parts.size();
        }
    }
}
