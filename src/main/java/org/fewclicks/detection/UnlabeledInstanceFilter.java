package org.fewclicks.detection;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.base.Parallel;
import org.fewclicks.learn.LinearModel;
import org.fewclicks.learn.Svm;

/**
 * Removes the presumed background windows that probably show unlabeled instances. Those score like labeled ones under a
 * classifier that was trained on neither, so the number of them among the top labeled scores gives their
 * total (Elkan and Noto 2008).
 */
final class UnlabeledInstanceFilter {
    private static final int FOLD_COUNT = 3;
    private static final double TOP_FRACTION = 0.35;

    /** A window that scores below this percentile of the action windows is always kept. */
    private static final double MIN_PERCENTILE = 5;

    /** With fewer action windows, the estimate is noise. */
    private static final int MIN_ACTION_COUNT = 12;

    private UnlabeledInstanceFilter() {}

    /** @param examples with those of one chunk adjacent, since folds are contiguous */
    static List<ActionClassifier.TrainingExample> removeUnlabeledInstances(
            List<ActionClassifier.TrainingExample> examples, int seed) {
        if (examples.stream().filter(example -> example.label().isPresent()).count() < MIN_ACTION_COUNT
                || examples.stream().noneMatch(ActionClassifier.TrainingExample::isPresumed)) {
            return examples;
        }
        int[] chunkIndices = new int[examples.size()];
        for (int i = 1; i < chunkIndices.length; i++) {
            chunkIndices[i] = chunkIndices[i - 1]
                    + (examples.get(i).chunkKey().equals(examples.get(i - 1).chunkKey()) ? 0 : 1);
        }
        IntUnaryOperator fold = i -> chunkIndices[i] % FOLD_COUNT;
        double[] scores = new double[examples.size()];
        Parallel.forEach(FOLD_COUNT, heldOut -> {
            Svm svm = ActionClassifier.createActionnessSvm(
                    examples.getFirst().vector().size(), seed);
            IntStream.range(0, scores.length)
                    .filter(i -> fold.applyAsInt(i) != heldOut)
                    .forEach(i -> svm.add(
                            examples.get(i).vector(), examples.get(i).label().isPresent()));
            LinearModel model = svm.solve();
            IntStream.range(0, scores.length)
                    .filter(i -> fold.applyAsInt(i) == heldOut)
                    .forEach(i -> scores[i] = model.score(examples.get(i).vector()));
        });
        double[] actionScores = IntStream.range(0, scores.length)
                .filter(i -> examples.get(i).label().isPresent())
                .mapToDouble(i -> scores[i])
                .toArray();
        double topScore = StatUtils.percentile(actionScores, 100 * (1 - TOP_FRACTION));
        double minScore = StatUtils.percentile(actionScores, MIN_PERCENTILE);
        List<Integer> presumed = IntStream.range(0, scores.length)
                .filter(i -> examples.get(i).isPresumed())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -scores[i]))
                .toList();
        long unlabeledCount =
                Math.round(presumed.stream().filter(i -> scores[i] > topScore).count() / TOP_FRACTION);
        Set<Integer> removed = presumed.stream()
                .filter(i -> scores[i] >= minScore)
                .limit(Math.min(unlabeledCount, presumed.size() / 2))
                .collect(Collectors.toSet());
        return IntStream.range(0, scores.length)
                .filter(i -> !removed.contains(i))
                .mapToObj(examples::get)
                .toList();
    }
}
