package org.fewclicks.detection;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.kernel.VectorOps;

/** Splits a track where its class changes, by Viterbi decoding over the classes and background. */
final class TemporalSegmenter {
    /** The cost of a class change, in nats. */
    private static final double TRANSITION_COST = 4;

    private static final double MIN_PROBABILITY = 0.01;

    private TemporalSegmenter() {}

    /**
     * The index of the first window of each segment, followed by the window count.
     *
     * @param windowProbabilities the probability of each class in each window
     */
    static List<Integer> findSegmentBoundaries(List<float[]> windowProbabilities) {
        int stateCount = windowProbabilities.get(0).length + 1;
        double[] pathScores = new double[stateCount];
        int[][] backpointers = new int[windowProbabilities.size()][stateCount];
        int bestState = 0;
        for (int index = 0; index < windowProbabilities.size(); index++) {
            float[] classProbabilities = windowProbabilities.get(index);
            double transitionScore = pathScores[bestState] - TRANSITION_COST;
            for (int state = 0; state < stateCount; state++) {
                backpointers[index][state] = pathScores[state] >= transitionScore ? state : bestState;
                double probability = state < classProbabilities.length
                        ? classProbabilities[state]
                        : 1 - VectorOps.computeL1Norm(classProbabilities, 0, classProbabilities.length);
                pathScores[state] =
                        Math.max(pathScores[state], transitionScore) + Math.log(Math.max(MIN_PROBABILITY, probability));
            }
            bestState = IntStream.range(0, stateCount)
                    .reduce(0, (state, otherState) -> pathScores[otherState] > pathScores[state] ? otherState : state);
        }
        Deque<Integer> boundaries = new ArrayDeque<>(List.of(windowProbabilities.size()));
        for (int index = windowProbabilities.size() - 1; index >= 0; bestState = backpointers[index--][bestState]) {
            if (index == 0 || backpointers[index][bestState] != bestState) {
                boundaries.push(index);
            }
        }
        return List.copyOf(boundaries);
    }
}
