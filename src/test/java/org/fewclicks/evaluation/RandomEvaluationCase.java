package org.fewclicks.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/** Truth and detections to score. */
record RandomEvaluationCase(List<String> videos, List<Instance> truth, List<Detection> detections) {
    static RandomEvaluationCase of(String... videos) {
        return new RandomEvaluationCase(List.of(videos), new ArrayList<>(), new ArrayList<>());
    }

    /** Generates boxes dense enough that detections compete for the same truth. With ties, scores and corners take only a few values. */
    static RandomEvaluationCase generateRandom(long seed, boolean ties) {
        Random random = new Random(seed);
        DoubleSupplier fraction = () -> ties ? random.nextInt(3) / 2.0 : random.nextDouble();
        RandomEvaluationCase testCase = of("a", "b", "c", "d").addTruth("a", "run", generateTube(random, fraction));
        for (String video : testCase.videos) {
            for (String label : List.of("run", "sit", "wave")) {
                for (int i = random.nextInt(4); i > 0; i--) {
                    testCase.addTruth(video, label, generateTube(random, fraction));
                }
                for (int i = random.nextInt(6); i > 0; i--) {
                    Tube tube = generateTube(random, fraction);
                    double[] scores = new double[tube.length()];
                    Arrays.setAll(scores, box -> fraction.getAsDouble());
                    testCase.detections.add(new Detection(new Instance(video, label, "d" + i, tube), scores));
                }
            }
        }
        return testCase;
    }

    RandomEvaluationCase addTruth(String video, String label, Tube tube) {
        truth.add(new Instance(video, label, "t" + truth.size(), tube));
        return this;
    }

    RandomEvaluationCase addDetection(String video, String label, Tube tube, double score) {
        detections.add(Detection.of(video, label, "d" + detections.size(), tube, score));
        return this;
    }

    Evaluation createEvaluation(Protocol protocol) {
        return new Evaluation(videos, truth, detections, protocol, 1);
    }

    double computeScore(String metric) {
        return computeScore(metric, Protocol.DEFAULT);
    }

    double computeScore(String metric, Protocol protocol) {
        return createEvaluation(protocol).measure(Metric.parse(metric)).value();
    }

    RandomEvaluationCase shuffle(long seed) {
        RandomEvaluationCase testCase =
                new RandomEvaluationCase(new ArrayList<>(videos), new ArrayList<>(truth), new ArrayList<>(detections));
        Random random = new Random(seed);
        Collections.shuffle(testCase.videos, random);
        Collections.shuffle(testCase.truth, random);
        Collections.shuffle(testCase.detections, random);
        return testCase;
    }

    /** Returns a case with {@code counts[i]} renamed copies of video {@code i}. */
    RandomEvaluationCase replicateVideos(int[] counts) {
        RandomEvaluationCase testCase =
                new RandomEvaluationCase(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < counts.length; i++) {
            String video = videos.get(i);
            for (int copy = 0; copy < counts[i]; copy++) {
                String name = video + copy;
                testCase.videos.add(name);
                truth.stream()
                        .filter(instance -> instance.video().equals(video))
                        .forEach(instance -> testCase.addTruth(name, instance.label(), instance.tube()));
                for (Detection detection : detections) {
                    Instance detected = detection.instance();
                    if (detected.video().equals(video)) {
                        testCase.detections.add(new Detection(
                                new Instance(name, detected.label(), detected.track(), detected.tube()),
                                detection.scores()));
                    }
                }
            }
        }
        return testCase;
    }

    private static Tube generateTube(Random random, DoubleSupplier fraction) {
        Tube.Builder tube = new Tube.Builder();
        int first = random.nextInt(3);
        int last = first + random.nextInt(7);
        for (int frame = first; frame <= last; frame++) {
            if (frame == first || random.nextInt(8) > 0) {
                double x = 6 * fraction.getAsDouble();
                tube.add(frame, new Box(x, 0, x + 10, 10 + 2 * fraction.getAsDouble()));
            }
        }
        return tube.build();
    }
}
