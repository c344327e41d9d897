package org.fewclicks.evaluation;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.geometry.Mask;

/**
 * Scores predicted masks, of the truth's size, against true ones. A frame without a prediction counts as an empty mask.
 *
 * <p>J and F (Perazzi et al., CVPR 2016) are means over objects of means over frames. An object is compared with the
 * prediction of the same video and track, on its labeled frames except the first, which is given, and the last. Hit rates
 * compare the union of predicted masks on a frame with the union of true masks, ignoring tracks and labels.
 */
public final class MaskEvaluation {
    private final List<List<MaskInstance>> truth;
    private final List<List<MaskInstance>> predictions;
    private final Map<Metric.Kind, List<double[]>> objectMeansByKind = new ConcurrentHashMap<>();

    /** @param videos every video that the masks name, in the order of the counts in {@link Measure#resampled} */
    public MaskEvaluation(List<String> videos, List<MaskInstance> truth, List<MaskInstance> predictions) {
        this.truth = Evaluation.groupByVideo(videos, truth, MaskInstance::video);
        this.predictions = Evaluation.groupByVideo(videos, predictions, MaskInstance::video);
    }

    public ClassMeasure measure(Metric metric) {
        return switch (metric.kind()) {
            case J, F -> averageOverObjects(getObjectMeans(metric.kind()));
            case J_AND_F -> {
                List<double[]> j = getObjectMeans(Metric.Kind.J);
                List<double[]> f = getObjectMeans(Metric.Kind.F);
                yield averageOverObjects(listVideoIndexes().stream()
                        .map(video -> IntStream.range(0, j.get(video).length)
                                .mapToDouble(i -> (j.get(video)[i] + f.get(video)[i]) / 2)
                                .toArray())
                        .toList());
            }
            case FRAME_HIT, VIDEO_HIT ->
                HitRates.createMeasure(metric, Parallel.map(listVideoIndexes(), this::computeOverlaps));
            case VIDEO_MAP, FRAME_MAP, AUC ->
                throw new BadInputException("metric '" + metric + "' needs scored boxes, but the input has masks");
        };
    }

    private List<Integer> listVideoIndexes() {
        return IntStream.range(0, truth.size()).boxed().toList();
    }

    /** J or F of each object of each video. */
    private List<double[]> getObjectMeans(Metric.Kind kind) {
        ToDoubleBiFunction<Mask, Mask> score = kind == Metric.Kind.J ? Mask::iou : BoundaryFMeasure::computeFMeasure;
        return objectMeansByKind.computeIfAbsent(
                kind,
                _ -> Parallel.map(
                        listVideoIndexes(),
                        video -> truth.get(video).stream()
                                .mapToDouble(object ->
                                        computeMeanScore(object, findPredictedMasks(video, object.track()), score))
                                .toArray()));
    }

    private ClassMeasure averageOverObjects(List<double[]> means) {
        RatioMeasure overall = new RatioMeasure();
        SortedMap<String, RatioMeasure> classes = new TreeMap<>();
        for (int video = 0; video < means.size(); video++) {
            for (int i = 0; i < means.get(video).length; i++) {
                double mean = means.get(video)[i];
                if (!Double.isNaN(mean)) {
                    overall.add(video, mean, 1);
                    classes.computeIfAbsent(truth.get(video).get(i).label(), label -> new RatioMeasure())
                            .add(video, mean, 1);
                }
            }
        }
        return new ClassMeasure(
                List.copyOf(classes.keySet()),
                truth.size(),
                counts -> classes.values().stream()
                        .mapToDouble(ratio -> ratio.computeRatio(counts))
                        .toArray(),
                overall::computeRatio);
    }

    private Map<Integer, Mask> findPredictedMasks(int video, String track) {
        return predictions.get(video).stream()
                .filter(prediction -> prediction.track().equals(track))
                .<Map<Integer, Mask>>map(MaskInstance::masks)
                .findFirst()
                .orElse(Map.of());
    }

    /** NaN for an object with no frame between its first and last. */
    private static double computeMeanScore(
            MaskInstance object, Map<Integer, Mask> predicted, ToDoubleBiFunction<Mask, Mask> score) {
        return object.masks().entrySet().stream()
                .limit(Math.max(0, object.masks().size() - 1))
                .skip(1)
                .mapToDouble(entry -> {
                    Mask mask = entry.getValue();
                    Mask predictedMask = predicted.getOrDefault(entry.getKey(), new Mask(mask.size(), new BitSet()));
                    return score.applyAsDouble(mask, requireSameSize(predictedMask, mask));
                })
                .average()
                .orElse(Double.NaN);
    }

    private Map<String, HitRates.FrameOverlaps> computeOverlaps(int video) {
        Map<Integer, Mask> predicted = mergeMasks(predictions.get(video));
        Map<String, HitRates.FrameOverlaps> classes = new HashMap<>();
        mergeMasks(truth.get(video)).forEach((frame, mask) -> {
            Mask predictedMask =
                    requireSameSize(predicted.getOrDefault(frame, new Mask(mask.size(), new BitSet())), mask);
            int intersection = mask.intersection(predictedMask);
            int union = mask.area() + predictedMask.area() - intersection;
            truth.get(video).stream()
                    .filter(object -> isVisible(object, frame))
                    .map(MaskInstance::label)
                    .distinct()
                    .forEach(label -> classes.computeIfAbsent(label, key -> new HitRates.FrameOverlaps())
                            .add(intersection, union));
        });
        return classes;
    }

    private static boolean isVisible(MaskInstance object, int frame) {
        Mask mask = object.masks().get(frame);
        return mask != null && !mask.pixels().isEmpty();
    }

    private static Map<Integer, Mask> mergeMasks(List<MaskInstance> objects) {
        Map<Integer, Mask> frames = new HashMap<>();
        for (MaskInstance object : objects) {
            object.masks()
                    .forEach((frame, mask) -> frames.merge(frame, mask, (a, b) -> {
                        BitSet union = (BitSet) a.pixels().clone();
                        union.or(requireSameSize(b, a).pixels());
                        return new Mask(a.size(), union);
                    }));
        }
        return frames;
    }

    private static Mask requireSameSize(Mask mask, Mask reference) {
        if (!mask.size().equals(reference.size())) {
            throw new IllegalArgumentException("mask size is " + mask.size() + ", expected " + reference.size());
        }
        return mask;
    }
}
