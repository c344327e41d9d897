package org.fewclicks.temporal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.learn.RidgeRegression;

/**
 * Learns the {@link ExtentModel} of one class. A ridge regression learns to respond to the labeled moments of a track,
 * and not to its others. {@link RuleSelector} then chooses how to read extents from that response, on instances that
 * the regression was not trained on.
 */
public final class ExtentTrainer {
    private static final float PENALTY = 3;
    private static final int FOLD_COUNT = 3;

    /** The standard deviation of the regression target around a click. */
    private static final double CLICK_SIGMA_SECONDS = 0.3;

    /** The same beyond the ends of a time range. */
    private static final double BOUNDARY_SIGMA_SECONDS = 0.1;

    /** Moments that are further from every instance are no training examples. */
    private static final double MAX_DISTANCE_SECONDS = 15;

    /** The extent that an instance gets if the rule finds none around its click, on each side. */
    private static final double FALLBACK_RADIUS_SECONDS = 0.5;

    /** The model, and for each training instance its time range or else the extent that was mined around it. */
    public record Result(ExtentModel model, List<FrameInterval> extents) {}

    private final List<LabeledInstance> instances;

    /** For each moment of each track, the index of the nearest instance on that track. */
    private final Map<MomentSequence, int[]> nearestInstances = new LinkedHashMap<>();

    private ExtentTrainer(List<LabeledInstance> instances) {
        this.instances = instances;
        IntStream.range(0, instances.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> instances.get(index).track(), LinkedHashMap::new, Collectors.toList()))
                .forEach((track, indices) -> nearestInstances.put(track, findNearestInstances(track, indices)));
    }

    /** Trains on one or more {@code instances}. Those of one video must be adjacent, since folds are contiguous. */
    public static Result train(List<LabeledInstance> instances) {
        return new ExtentTrainer(instances).trainModel();
    }

    private Result trainModel() {
        List<float[]> foldWeights = IntStream.range(0, FOLD_COUNT)
                .mapToObj(fold -> fitResponse(index -> getFold(index) != fold))
                .toList();
        Map<MomentSequence, double[]> responses = new LinkedHashMap<>();
        nearestInstances.forEach((track, nearest) ->
                responses.put(track, track.computeResponse(index -> foldWeights.get(getFold(nearest[index])))));
        RuleSelector selector = new RuleSelector(instances, responses);
        ExtentRule rule = selector.selectRule();
        List<FrameInterval> extents = selector.mineExtents(rule, FALLBACK_RADIUS_SECONDS);
        double medianSeconds = StatUtils.percentile(
                IntStream.range(0, instances.size())
                        .mapToDouble(i -> extents.get(i).getFrameCount()
                                / instances.get(i).track().getFrameRate())
                        .toArray(),
                50);
        return new Result(
                new ExtentModel(
                        rule.kind() == ExtentRule.Kind.FIXED
                                ? rule
                                : new ExtentRule(rule.kind(), rule.fraction(), medianSeconds, rule.typicalLevel()),
                        rule.usesResponse() ? fitResponse(_ -> true) : new float[0]),
                extents);
    }

    private int getFold(int instanceIndex) {
        return instanceIndex * FOLD_COUNT / instances.size();
    }

    /** Targets are centered on each track, as the inputs are. */
    private float[] fitResponse(IntPredicate isTrainingInstance) {
        List<RidgeRegression.Example> examples = new ArrayList<>();
        nearestInstances.forEach((track, nearest) -> {
            IntToDoubleFunction distance =
                    index -> instances.get(nearest[index]).computeDistanceSeconds(track.getFrame(index));
            int[] indices = IntStream.range(0, track.size())
                    .filter(index -> isTrainingInstance.test(nearest[index])
                            && distance.applyAsDouble(index) <= MAX_DISTANCE_SECONDS)
                    .toArray();
            double[] targets = IntStream.of(indices)
                    .mapToDouble(index -> distance.applyAsDouble(index)
                            / (instances.get(nearest[index]).isComplete()
                                    ? BOUNDARY_SIGMA_SECONDS
                                    : CLICK_SIGMA_SECONDS))
                    .map(deviation -> Math.exp(-deviation * deviation / 2))
                    .toArray();
            double mean = StatUtils.mean(targets);
            for (int i = 0; i < indices.length; i++) {
                examples.add(new RidgeRegression.Example(track.getInput(indices[i]), targets[i] - mean));
            }
        });
        return RidgeRegression.solve(
                examples, instances.getFirst().track().getInput(0).size(), PENALTY);
    }

    private int[] findNearestInstances(MomentSequence track, List<Integer> instanceIndices) {
        NavigableMap<Integer, Integer> indicesByFirstFrame = new TreeMap<>();
        instanceIndices.forEach(
                index -> indicesByFirstFrame.put(instances.get(index).frames().first(), index));
        return IntStream.range(0, track.size())
                .map(track::getFrame)
                .map(frame -> Stream.of(indicesByFirstFrame.floorEntry(frame), indicesByFirstFrame.higherEntry(frame))
                        .filter(Objects::nonNull)
                        .map(Map.Entry::getValue)
                        .min(Comparator.comparingDouble(
                                index -> instances.get(index).computeDistanceSeconds(frame)))
                        .orElseThrow())
                .toArray();
    }
}
