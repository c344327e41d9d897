package org.fewclicks.learn;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Codec;
import org.fewclicks.kernel.BFloat16Vector;

/** One binary linear classifier per class. */
public record OneVsRestModel(List<ClassModel> actions) {
    public static final Codec<OneVsRestModel> CODEC = new Codec<>(
            (out, model) -> out.putList(
                    model.actions,
                    (writer, action) -> writer.putString(action.label).put(LinearModel.CODEC, action.classifier)),
            in -> new OneVsRestModel(
                    in.getList(reader -> new ClassModel(reader.getString(), reader.get(LinearModel.CODEC)))));

    public record ClassModel(String label, LinearModel classifier) {}

    /** A feature vector: a positive for each of {@code labels}, and a negative for all other classes. */
    public record LabeledVector(BFloat16Vector vector, Set<String> labels) {}

    /** Runs {@code binaryTrainer} for each label in parallel. The classifiers are in the order of {@code labels}. */
    public static OneVsRestModel train(List<String> labels, Function<String, LinearModel> binaryTrainer) {
        return new OneVsRestModel(Parallel.map(
                "Training classifiers", labels, label -> new ClassModel(label, binaryTrainer.apply(label))));
    }

    /**
     * Trains one {@link Svm} per label on all {@code examples}.
     *
     * @param dimension of the vectors before padding
     * @param cost the SVM's C
     */
    public static OneVsRestModel trainSvms(
            List<String> labels,
            List<LabeledVector> examples,
            int dimension,
            double cost,
            Function<String, SplittableRandom> randomByLabel) {
        int paddedDimension = BFloat16Vector.of(new float[dimension]).size();
        return train(labels, label -> {
            Svm svm = new Svm(paddedDimension, cost, randomByLabel.apply(label));
            examples.forEach(example -> svm.add(example.vector, example.labels.contains(label)));
            return svm.solve();
        });
    }

    public List<String> getLabels() {
        return actions.stream().map(ClassModel::label).toList();
    }

    /** {@code exp(inverseTemperature * margin)} for each class: the numerators of a softmax. */
    public double[] computeOdds(BFloat16Vector vector, double inverseTemperature) {
        return actions.stream()
                .mapToDouble(action -> Math.exp(inverseTemperature * action.classifier.score(vector)))
                .toArray();
    }
}
