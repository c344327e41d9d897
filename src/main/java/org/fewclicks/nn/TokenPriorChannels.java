package org.fewclicks.nn;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.kernel.PackedMatrix;
import org.fewclicks.learn.RidgeRegression;
import org.fewclicks.nn.pretrained.TokenGrid;

/**
 * Input channels that compare a backbone's tokens with those of an object's first mask: the prediction of a linear
 * model that is fitted to the first frame, and labels from the most similar tokens of the first and of recent frames
 * (Jabri et al. 2020).
 */
final class TokenPriorChannels {
    static final int CHANNEL_COUNT = 3;

    private static final float RIDGE_PENALTY = 0.3f;
    private static final int RECENT_FRAME_COUNT = 2;

    /** In patches. A token is compared only with those tokens of a recent frame that lie this close along x and y. */
    private static final int SEARCH_RADIUS = 5;

    /** Divides the cosine similarities before the softmax. */
    private static final float TEMPERATURE = 0.03f;

    /** A frame's normalized tokens, and the object's coverage of each patch. */
    @SuppressWarnings("ArrayRecordComponent")
    private record LabeledTokens(PackedMatrix tokens, float[] labels) {}

    /** A sum of labels, each weighted by the exponential of its token's similarity. */
    private static final class Vote {
        private float labelSum;
        private float weightSum = Float.MIN_NORMAL;

        void add(float similarity, float label) {
            float weight = (float) Math.exp((similarity - 1) / TEMPERATURE);
            labelSum += weight * label;
            weightSum += weight;
        }

        float computeMean() {
            return labelSum / weightSum;
        }
    }

    private final Size gridSize;
    private final LabeledTokens firstFrame;
    private final float[] linearWeights;
    private final Deque<LabeledTokens> recentFrames = new ArrayDeque<>();

    TokenPriorChannels(TokenGrid firstTokens, Mask firstMask) {
        gridSize = firstTokens.size();
        float[][] tokens = normalizeTokens(firstTokens);
        float[] labels = Heatmap.fromMask(firstMask, gridSize).values();
        firstFrame = new LabeledTokens(PackedMatrix.fromColumns(tokens), labels);
        List<RidgeRegression.Example> examples = IntStream.range(0, tokens.length)
                .mapToObj(patch -> new RidgeRegression.Example(BFloat16Vector.of(tokens[patch]), labels[patch]))
                .toList();
        linearWeights =
                RidgeRegression.solve(examples, examples.getFirst().vector().size(), RIDGE_PENALTY);
    }

    /** Returns the channels of the next frame. The first call is for the frame of the first mask. */
    List<Heatmap> addFrame(TokenGrid grid) {
        float[][] tokens = normalizeTokens(grid);
        float[] linear = new float[tokens.length];
        float[] matched = new float[tokens.length];
        float[] propagated = new float[tokens.length];
        float[][] firstSimilarities = firstFrame.tokens.multiplyLeft(tokens);
        Vote[] votes = new Vote[tokens.length];
        for (int patch = 0; patch < tokens.length; patch++) {
            linear[patch] = BFloat16Vector.of(tokens[patch]).dot(linearWeights);
            votes[patch] = new Vote();
            for (int other = 0; other < tokens.length; other++) {
                votes[patch].add(firstSimilarities[patch][other], firstFrame.labels[other]);
            }
            matched[patch] = votes[patch].computeMean();
        }
        recentFrames.forEach(recent -> addLocalVotes(votes, recent.tokens.multiplyLeft(tokens), recent.labels));
        for (int patch = 0; patch < tokens.length; patch++) {
            propagated[patch] = votes[patch].computeMean();
        }
        recentFrames.addLast(new LabeledTokens(PackedMatrix.fromColumns(tokens), propagated));
        if (recentFrames.size() > RECENT_FRAME_COUNT) {
            recentFrames.removeFirst();
        }
        return Stream.of(linear, matched, propagated)
                .map(values -> new Heatmap(gridSize, values))
                .toList();
    }

    private void addLocalVotes(Vote[] votes, float[][] similarities, float[] labels) {
        int width = gridSize.width();
        for (int patch = 0; patch < votes.length; patch++) {
            int lastRow = Math.min(gridSize.height() - 1, patch / width + SEARCH_RADIUS);
            int lastColumn = Math.min(width - 1, patch % width + SEARCH_RADIUS);
            for (int row = Math.max(0, patch / width - SEARCH_RADIUS); row <= lastRow; row++) {
                for (int column = Math.max(0, patch % width - SEARCH_RADIUS); column <= lastColumn; column++) {
                    votes[patch].add(similarities[patch][row * width + column], labels[row * width + column]);
                }
            }
        }
    }

    private static float[][] normalizeTokens(TokenGrid grid) {
        float[][] tokens = TokenReducer.toRows(grid);
        for (float[] token : tokens) {
            // One quantization level is added, so that a token of zeros stays finite.
            float squaredNorm = 1;
            for (float value : token) {
                squaredNorm += value * value;
            }
            float factor = (float) (1 / Math.sqrt(squaredNorm));
            for (int channel = 0; channel < token.length; channel++) {
                token[channel] *= factor;
            }
        }
        return tokens;
    }
}
