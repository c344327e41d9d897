package org.fewclicks.evaluation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preconditions;
import org.fewclicks.geometry.Tube;
import org.jspecify.annotations.Nullable;

/**
 * Scores detections against the truth. The classes are those of the truth; a detection in a video without truth of its class is a false positive. Experiments and the {@code evaluate} command both use this class.
 */
public final class Evaluation {
    private final List<String> videos;
    private final Optional<Supplier<List<Detection>>> tubeSupplier;
    private final Protocol protocol;
    private final int topK;
    private final List<List<Instance>> truth;
    private final List<List<Detection>> detections;
    private final List<String> classes;
    private final List<PerClassData> classData;
    private @Nullable List<PerClassData> classDataAfterNms;

    /** Uses the default protocol and {@code topK = 1}. */
    public Evaluation(List<String> videos, List<Instance> truth, List<Detection> detections) {
        this(videos, truth, detections, Protocol.DEFAULT, 1);
    }

    /**
     * @param videos every video that the truth or the detections name, in the order of the counts in {@link Measure#resampled}
     * @param topK the number of detections that AUC keeps per class and video
     */
    public Evaluation(
            List<String> videos, List<Instance> truth, List<Detection> detections, Protocol protocol, int topK) {
        this(videos, truth, detections, Optional.empty(), protocol, topK);
    }

    /** @param tubeSupplier if present, gives the tubes that replace {@code detections} in metrics of tubes */
    Evaluation(
            List<String> videos,
            List<Instance> truth,
            List<Detection> detections,
            Optional<Supplier<List<Detection>>> tubeSupplier,
            Protocol protocol,
            int topK) {
        Preconditions.checkRange("top", topK, 1, Integer.MAX_VALUE);
        this.videos = List.copyOf(videos);
        this.tubeSupplier = tubeSupplier;
        this.protocol = protocol;
        this.topK = topK;
        this.truth = groupByVideo(videos, truth, Instance::video);
        this.truth.forEach(instances -> instances.sort(Comparator.comparing(Instance::tube, TieBreakers.TUBES)));
        this.detections = groupDetections(detections);
        classes = truth.stream().map(Instance::label).distinct().sorted().toList();
        classData = groupByClass(this.detections);
    }

    /** The videos, in the order of the counts in {@link Measure#resampled}. */
    public List<String> videos() {
        return videos;
    }

    /** The truth's labels, in alphabetical order. */
    public List<String> classes() {
        return classes;
    }

    public ClassMeasure measure(Metric metric) {
        return switch (metric.kind()) {
            case VIDEO_MAP ->
                createMeanAp(
                        metric,
                        Parallel.map(
                                getDataAfterNms(metric),
                                data -> Matching.matchTubes(data, metric, protocol, protocol.matchingRule())));
            case FRAME_MAP ->
                createMeanAp(metric, Parallel.map(classData, data -> Matching.matchBoxes(data, metric, protocol)));
            case AUC ->
                createAuc(
                        metric,
                        Parallel.map(
                                getDataAfterNms(metric),
                                data -> Matching.matchTubes(
                                        data.retainTopK(topK), metric, protocol, Protocol.MatchingRule.BEST_OF_ALL)));
            case FRAME_HIT, VIDEO_HIT ->
                HitRates.createMeasure(
                        metric,
                        Parallel.map(
                                IntStream.range(0, truth.size()).boxed().toList(),
                                video -> BoxRegions.computeOverlaps(truth.get(video), detections.get(video))));
            case J, F, J_AND_F ->
                throw new BadInputException("metric '" + metric + "' needs masks, but the input has boxes");
        };
    }

    /** Classifies the errors; a correct detection has a tube IoU of at least {@code threshold}. */
    public Diagnosis diagnosis(double threshold) {
        List<List<Tube>> tubes = truth.stream()
                .map(instances -> instances.stream().map(Instance::tube).toList())
                .toList();
        return new Diagnosis(classes, getDataAfterNms("the error diagnosis"), tubes, protocol, threshold);
    }

    /** Groups {@code items} by video, in the order of {@code videos}. */
    static <T> List<List<T>> groupByVideo(List<String> videos, List<T> items, Function<T, String> videoOf) {
        Map<String, List<T>> groups = new LinkedHashMap<>();
        for (String video : videos) {
            if (groups.put(video, new ArrayList<>(0)) != null) {
                throw new IllegalArgumentException("video " + video + " is listed twice");
            }
        }
        for (T item : items) {
            List<T> group = groups.get(videoOf.apply(item));
            if (group == null) {
                throw new IllegalArgumentException(
                        "video " + videoOf.apply(item) + " is not in the list of scored videos");
            }
            group.add(item);
        }
        return List.copyOf(groups.values());
    }

    private synchronized List<PerClassData> getDataAfterNms(Object purpose) {
        if (!protocol.hasTubes()) {
            throw new BadInputException("protocol '" + protocol.name() + "' scores keyframes only, and " + purpose
                    + " needs tubes; use frame-map@0.5");
        }
        if (classDataAfterNms == null) {
            List<PerClassData> tubes = tubeSupplier
                    .map(supplier -> groupByClass(groupDetections(supplier.get())))
                    .orElse(classData);
            classDataAfterNms = protocol.appliesNms() ? Parallel.map(tubes, data -> data.applyNms(protocol)) : tubes;
        }
        return classDataAfterNms;
    }

    private List<List<Detection>> groupDetections(List<Detection> ungrouped) {
        return groupByVideo(videos, ungrouped, detection -> detection.instance().video());
    }

    /** Returns the data of each of {@link #classes}; detections of other labels are omitted. */
    private List<PerClassData> groupByClass(List<List<Detection>> detectionsByVideo) {
        Map<String, PerClassData> byLabel = new LinkedHashMap<>();
        classes.forEach(label -> byLabel.put(label, new PerClassData()));
        for (int video = 0; video < videos.size(); video++) {
            for (Instance instance : truth.get(video)) {
                Objects.requireNonNull(byLabel.get(instance.label())).add(video, instance.tube());
            }
            for (Detection detection : detectionsByVideo.get(video)) {
                PerClassData data = byLabel.get(detection.instance().label());
                if (data != null) {
                    data.add(video, detection);
                }
            }
        }
        return List.copyOf(byLabel.values());
    }

    private ClassMeasure createMeanAp(Metric metric, List<Ranking> rankings) {
        AveragePrecision ap = protocol.ap();
        return new ClassMeasure(
                classes,
                truth.size(),
                counts -> rankings.stream()
                        .mapToDouble(ranking -> averageOverThresholds(
                                        metric,
                                        thresholdIndex ->
                                                ap.computeUnnormalizedArea(ranking.iterateTies(thresholdIndex, counts)))
                                / ranking.countTruths(counts))
                        .toArray());
    }

    private ClassMeasure createAuc(Metric metric, List<Ranking> rankings) {
        return new ClassMeasure(classes, truth.size(), counts -> {
            List<double[]> areas = IntStream.range(0, metric.thresholds().size())
                    .mapToObj(thresholdIndex -> Roc.computeAreas(rankings, thresholdIndex, counts))
                    .toList();
            return IntStream.range(0, rankings.size())
                    .mapToDouble(classIndex ->
                            averageOverThresholds(metric, thresholdIndex -> areas.get(thresholdIndex)[classIndex]))
                    .toArray();
        });
    }

    private static double averageOverThresholds(Metric metric, IntToDoubleFunction atThreshold) {
        int count = metric.thresholds().size();
        return IntStream.range(0, count).mapToDouble(atThreshold).sum() / count;
    }
}
