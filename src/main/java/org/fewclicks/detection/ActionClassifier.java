package org.fewclicks.detection;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.learn.LinearModel;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.learn.Svm;

/**
 * Classifies a window in two steps: action against background, then which action. Bystanders have the same scene
 * context as the actor, so as negatives of each class they would cancel the evidence of that context.
 *
 * @param actionnessModel separates all actions from background
 * @param classModels each separates its class from the other classes and from other activity; sorted by label
 * @param otherActivityOdds the weight of "none of the classes" in the softmax, beside 1 for a class at margin 0; from 0
 *     to 1
 */
record ActionClassifier(
        LinearModel actionnessModel,
        OneVsRestModel classModels,
        double otherActivityOdds,
        TrackScoreCalibrator calibrator) {
    private static final double SVM_COST = 10;

    // These scale SVM margins to logits.
    private static final double ACTIONNESS_INVERSE_TEMPERATURE = 3;
    private static final double CLASS_INVERSE_TEMPERATURE = 6;

    /**
     * @param label empty for background
     * @param isPresumed whether it is background only for lack of a label
     * @param isOtherActivity whether it is background that shares its shot and chunk with no action
     * @param chunkKey identifies the chunk that it comes from
     */
    record TrainingExample(
            BFloat16Vector vector,
            double trackScore,
            Optional<String> label,
            boolean isPresumed,
            boolean isOtherActivity,
            CacheKey chunkKey) {}

    static Svm createActionnessSvm(int size, int seed) {
        return new Svm(size, SVM_COST, RandomStreams.createStream(seed, "scorer", 0));
    }

    static LinearModel trainActionness(List<TrainingExample> examples, int seed) {
        Svm svm = createActionnessSvm(examples.getFirst().vector.size(), seed);
        examples.forEach(example -> svm.add(example.vector, example.label.isPresent()));
        return svm.solve();
    }

    /** A copy in which {@code transform} has replaced each linear model. */
    ActionClassifier mapModels(UnaryOperator<LinearModel> transform) {
        return new ActionClassifier(
                transform.apply(actionnessModel),
                new OneVsRestModel(classModels.actions().stream()
                        .map(action ->
                                new OneVsRestModel.ClassModel(action.label(), transform.apply(action.classifier())))
                        .toList()),
                otherActivityOdds,
                calibrator);
    }

    /** The hash of the weights. */
    CacheKey computeCacheKey() {
        return CacheKey.of(
                new String(LinearModel.CODEC.encode(actionnessModel), StandardCharsets.ISO_8859_1),
                new String(OneVsRestModel.CODEC.encode(classModels), StandardCharsets.ISO_8859_1),
                otherActivityOdds);
    }

    /** @param dimension of the vectors before padding */
    static ActionClassifier train(List<String> labels, List<TrainingExample> examples, int dimension, int seed) {
        List<TrainingExample> actions =
                examples.stream().filter(example -> example.label.isPresent()).toList();
        List<TrainingExample> otherActivity =
                examples.stream().filter(TrainingExample::isOtherActivity).toList();
        OneVsRestModel classModels = OneVsRestModel.trainSvms(
                labels,
                Stream.concat(actions.stream(), otherActivity.stream())
                        .map(example -> new OneVsRestModel.LabeledVector(
                                example.vector, example.label.map(Set::of).orElse(Set.of())))
                        .toList(),
                dimension,
                SVM_COST,
                label -> RandomStreams.createStream(seed, "scorer", labels.indexOf(label) + 1));
        return new ActionClassifier(
                trainActionness(examples, seed),
                classModels,
                Math.min(1, (double) otherActivity.size() / actions.size()),
                TrackScoreCalibrator.fit(actions.stream().mapToDouble(TrainingExample::trackScore)));
    }

    /**
     * The probability of each label.
     *
     * @param useSoftmax if true, 1 minus the sum is the probability of background; otherwise each class has its own
     *     sigmoid
     */
    float[] predictProbabilities(BFloat16Vector vector, boolean useSoftmax) {
        double actionness = 1 / (1 + Math.exp(-(ACTIONNESS_INVERSE_TEMPERATURE * actionnessModel.score(vector))));
        double[] odds = classModels.computeOdds(vector, CLASS_INVERSE_TEMPERATURE);
        double oddsSum = otherActivityOdds + StatUtils.sum(odds);
        float[] probabilities = new float[odds.length];
        for (int i = 0; i < odds.length; i++) {
            probabilities[i] = (float) (actionness * odds[i] / (useSoftmax ? oddsSum : 1 + odds[i]));
        }
        return probabilities;
    }
}
