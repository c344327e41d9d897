package org.fewclicks.study.pointsupervision;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.Parallel;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.geometry.Tube;

/** The metrics that need only the detections and the test videos' ground truth. */
public final class DetectionScores {
    private final Dataset data;
    private final List<List<Detection>> detections;
    private final double errorIou;
    private final Evaluation evaluation;

    /** @param detections those of each test video */
    public DetectionScores(Dataset data, List<List<Detection>> detections, double errorIou) {
        this.data = data;
        this.detections = detections;
        this.errorIou = errorIou;
        evaluation = evaluate(data, detections.stream().flatMap(List::stream).toList());
    }

    static Evaluation evaluate(Dataset data, List<Detection> detections) {
        return new Evaluation(
                data.test().stream().map(sample -> sample.video().name()).toList(), data.listTestTruth(), detections);
    }

    /** The IoU of an instance with the detection of its class, or zero where training showed no such class. */
    static double computeSelectedIou(Instance truth, List<Detection> detections) {
        return streamSelectedTubes(truth, detections)
                .mapToDouble(truth.tube()::iou)
                .max()
                .orElse(0);
    }

    static Stream<Tube> streamSelectedTubes(Instance truth, List<Detection> detections) {
        return detections.stream()
                .map(Detection::instance)
                .filter(instance -> instance.label().equals(truth.label()))
                .map(Instance::tube);
    }

    /** Measures the metric {@code name}; {@code fallback} computes those that need more than detections. */
    public Measure measure(String name, Function<PointMetric.ScalarMetric, Measure> fallback) {
        return switch (PointMetric.parse(name)) {
            case PointMetric.Standard standard -> evaluation.measure(standard.metric());
            case PointMetric.Errors errors -> evaluation.diagnosis(errorIou).share(errors.type(), errors.depth());
            case PointMetric.ScalarMetric.PICKED_IOU ->
                computeMean(video -> streamGroundTruth(video)
                        .mapToDouble(truth -> computeSelectedIou(truth, detections.get(video))));
            case PointMetric.ScalarMetric.ACCURACY ->
                computeMean(video ->
                        detections.get(video).stream().max(Comparator.comparingDouble(Detection::score)).stream()
                                .map(top -> top.instance().label())
                                .mapToDouble(label -> streamGroundTruth(video)
                                                .map(Instance::label)
                                                .anyMatch(label::equals)
                                        ? 1
                                        : 0));
            case PointMetric.ScalarMetric scalarMetric -> fallback.apply(scalarMetric);
        };
    }

    Stream<Instance> streamGroundTruth(int video) {
        return data.test().get(video).boxes().stream();
    }

    Measure computeMean(IntFunction<DoubleStream> valuesOfVideo) {
        return new MicroAverage(Parallel.map(
                IntStream.range(0, data.test().size()).boxed().toList(),
                video -> valuesOfVideo.apply(video).summaryStatistics()));
    }
}
