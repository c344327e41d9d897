package org.fewclicks.evaluation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.geometry.Tube;

/** The protocols as plain loops, for scores without ties. */
final class ReferenceScores {
    private ReferenceScores() {}

    static double computeVideoMap(RandomEvaluationCase testCase, Protocol protocol, double threshold) {
        double sum = 0;
        for (String label : listLabels(testCase)) {
            List<Detection> kept = new ArrayList<>();
            for (Detection detection : rankDetections(testCase, label)) {
                if (kept.stream()
                        .noneMatch(better -> computeIou(better.instance(), detection.instance(), protocol)
                                > protocol.nmsThreshold())) {
                    kept.add(detection);
                }
            }
            List<Instance> truth = filterTruth(testCase, label);
            sum += computeAp(
                    matchDetections(truth, kept, protocol, protocol.matchingRule(), threshold),
                    truth.size(),
                    protocol.ap());
        }
        return sum / listLabels(testCase).size();
    }

    /** Frame mAP is video mAP with each frame a video of its own, and no suppression. */
    static double computeFrameMap(RandomEvaluationCase testCase, Protocol protocol, double threshold) {
        RandomEvaluationCase frames = RandomEvaluationCase.of();
        for (Instance instance : testCase.truth()) {
            for (int i = 0; i < instance.tube().length(); i++) {
                Tube box = Tube.still(0, 0, instance.tube().box(i));
                frames.addTruth(instance.video() + instance.tube().frame(i), instance.label(), box);
            }
        }
        for (Detection detection : testCase.detections()) {
            Instance detected = detection.instance();
            for (int i = 0; i < detected.tube().length(); i++) {
                Tube box = Tube.still(0, 0, detected.tube().box(i));
                frames.addDetection(
                        detected.video() + detected.tube().frame(i),
                        detected.label(),
                        box,
                        detection.scores()[i]);
            }
        }
        return computeVideoMap(
                frames, new Protocol("", Protocol.Length.FRAMES, protocol.matchingRule(), 1, protocol.ap()), threshold);
    }

    static double computeAuc(RandomEvaluationCase testCase, int topK, double threshold) {
        List<List<double[]>> curves = new ArrayList<>();
        TreeSet<Double> rates = new TreeSet<>();
        for (String label : listLabels(testCase)) {
            List<Detection> kept = new ArrayList<>();
            List<String> videos = new ArrayList<>();
            for (Detection detection : rankDetections(testCase, label)) {
                videos.add(detection.instance().video());
                if (videos.stream().filter(detection.instance().video()::equals).count() <= topK) {
                    kept.add(detection);
                }
            }
            List<Instance> truth = filterTruth(testCase, label);
            List<double[]> curve = computeRoc(
                    matchDetections(truth, kept, Protocol.DEFAULT, Protocol.MatchingRule.BEST_OF_ALL, threshold),
                    truth.size());
            curve.forEach(point -> rates.add(point[0]));
            curves.add(curve);
        }
        double area = 0;
        double previousRate = 0;
        for (double rate : rates) {
            for (List<double[]> curve : curves) {
                area += (rate - previousRate) * getRecallAt(curve, rate) / curves.size();
            }
            previousRate = rate;
        }
        return area;
    }

    private static List<double[]> computeRoc(List<Boolean> hits, int truthCount) {
        double misses = hits.size() - countHits(hits, hits.size());
        if (misses == 0 && !hits.isEmpty()) {
            double recall = (double) hits.size() / truthCount;
            return List.of(new double[] {0, recall}, new double[] {0.6, recall});
        }
        return IntStream.rangeClosed(1, hits.size())
                .mapToObj(detectionCount -> new double[] {
                    (detectionCount - countHits(hits, detectionCount)) / misses,
                    countHits(hits, detectionCount) / truthCount
                })
                .filter(point -> point[0] <= 0.6)
                .toList();
    }

    private static double getRecallAt(List<double[]> curve, double rate) {
        if (curve.isEmpty()) {
            return 0;
        }
        int nearest = 0;
        for (int i = 0; i < curve.size(); i++) {
            if (Math.abs(curve.get(i)[0] - rate) < Math.abs(curve.get(nearest)[0] - rate)) {
                nearest = i;
            }
        }
        return curve.get(curve.get(nearest)[0] < rate ? Math.min(nearest + 1, curve.size() - 1) : nearest)[1];
    }

    private static List<Boolean> matchDetections(
            List<Instance> truth,
            List<Detection> ranked,
            Protocol protocol,
            Protocol.MatchingRule matchingRule,
            double threshold) {
        List<Boolean> hits = new ArrayList<>();
        boolean[] matched = new boolean[truth.size()];
        for (Detection detection : ranked) {
            int best = 0;
            double maxIou = 0;
            for (int i = 0; i < truth.size(); i++) {
                double iou = computeIou(truth.get(i), detection.instance(), protocol);
                if (iou > maxIou && (!matched[i] || matchingRule == Protocol.MatchingRule.BEST_OF_ALL)) {
                    best = i;
                    maxIou = iou;
                }
            }
            hits.add(maxIou >= threshold && !matched[best]);
            matched[best] |= maxIou >= threshold;
        }
        return hits;
    }

    private static double computeAp(List<Boolean> hits, int truthCount, AveragePrecision kind) {
        double[] precision = IntStream.rangeClosed(0, hits.size())
                .mapToDouble(
                        detectionCount -> detectionCount == 0 ? 1 : countHits(hits, detectionCount) / detectionCount)
                .toArray();
        double sum = 0;
        for (int detectionCount = 1; detectionCount <= hits.size(); detectionCount++) {
            double best = 0;
            for (int later = detectionCount; later <= hits.size(); later++) {
                best = Math.max(best, precision[later]);
            }
            if (hits.get(detectionCount - 1)) {
                sum += kind == AveragePrecision.VOC
                        ? best
                        : (precision[detectionCount - 1] + precision[detectionCount]) / 2;
            }
        }
        return sum / truthCount;
    }

    private static double computeIou(Instance a, Instance b, Protocol protocol) {
        int sharedFrames = 0;
        for (int i = 0; i < a.tube().length(); i++) {
            sharedFrames += b.tube().indexOf(a.tube().frame(i)) >= 0 ? 1 : 0;
        }
        if (!a.video().equals(b.video()) || sharedFrames == 0) {
            return 0;
        }
        double unionFrames = a.tube().length() + b.tube().length() - sharedFrames;
        double iou = a.tube().iou(b.tube());
        return protocol.length() == Protocol.Length.STEPS && unionFrames > 1
                ? iou * unionFrames / sharedFrames * (sharedFrames - 1) / (unionFrames - 1)
                : iou;
    }

    private static double countHits(List<Boolean> hits, int detectionCount) {
        return (double) hits.stream().limit(detectionCount).filter(hit -> hit).count();
    }

    private static List<String> listLabels(RandomEvaluationCase testCase) {
        return testCase.truth().stream().map(Instance::label).distinct().toList();
    }

    private static List<Instance> filterTruth(RandomEvaluationCase testCase, String label) {
        return testCase.truth().stream()
                .filter(instance -> instance.label().equals(label))
                .toList();
    }

    private static List<Detection> rankDetections(RandomEvaluationCase testCase, String label) {
        return testCase.detections().stream()
                .filter(detection -> detection.instance().label().equals(label))
                .sorted(Comparator.comparingDouble(Detection::score).reversed())
                .toList();
    }
}
