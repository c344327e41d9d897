package org.fewclicks.study.pointsupervision;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.kernel.RandomArrays;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.learn.Svm;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.PointLabeled;
import org.fewclicks.video.Video;

/**
 * Proposal mining on random unit vectors. Each vector is the sum of noise, a mean per video,
 * and a mean per action weighted by the tube's IoU with the actor. Video n has action n modulo the action count. The
 * baseline is LIBLINEAR.
 */
public final class MiningComparison implements BaselineComparison {
    private static final int PROPOSAL_COUNT = 48;
    /** The published objective, which the baseline implements, with the default number of negatives. */
    private static final LearningSettings SETTINGS =
            new LearningSettings(10, 10, 0, LearningSettings.MiningOverlap.SPATIAL, 1, 5, 3);

    private static final Tube ACTOR = Tube.still(0, 9, new Box(80, 20, 120, 80));

    private final int actionCount;
    private final int dimension;
    private final List<PointLabeled> videos = new ArrayList<>();

    public MiningComparison(int actionCount, int videoCount, int dimension) {
        this.actionCount = actionCount;
        this.dimension = dimension;
        RandomArrays random = new RandomArrays(1);
        float[][] actionMeans = random.nextMatrix(actionCount, dimension);
        for (int n = 0; n < videoCount; n++) {
            float[] videoMean = random.nextFloats(dimension);
            List<Proposal> proposals = new ArrayList<>();
            for (float shift : random.nextFloats(PROPOSAL_COUNT)) {
                Tube tube = Tube.still(0, 9, new Box(80 + 20 * shift, 20, 120 + 20 * shift, 80));
                float[] vector = random.nextFloats(dimension);
                VectorOps.addScaled(vector, 1.5f, videoMean);
                VectorOps.addScaled(vector, (float) tube.iou(ACTOR) / 2, actionMeans[n % actionCount]);
                VectorOps.rootNormalize(vector, 0, dimension, 1);
                proposals.add(new Proposal(tube, BFloat16Vector.of(vector)));
            }
            Video video = new Video("video" + n, Path.of(""), new Size(200, 100), 10, CacheKey.of(n));
            PointInstance clicks = new PointInstance(
                    video.name(), "action" + n % actionCount, "0", PointSampler.extractCenters(ACTOR));
            videos.add(new PointLabeled(new VideoProposals(video, proposals, List.of()), List.of(clicks)));
        }
    }

    @Override
    public String describeInput() {
        return videos.size() + " videos of " + actionCount + " actions in " + dimension + " dimensions";
    }

    @Override
    public void runProduct() {
        ProposalMining.fromPoints(videos, SETTINGS, 1);
    }

    /**
     * The baseline outputs each action's final objective and each video's selected proposal. The product solves the SVM
     * for the same selection, and the objectives must agree.
     */
    @Override
    public Measurement runBaseline(BaselineRunner runner) throws IOException {
        List<float[]> input = new ArrayList<>();
        for (PointLabeled video : videos) {
            for (Proposal proposal : video.candidates().proposals()) {
                float[] row = new float[dimension + 1];
                proposal.vector().addTo(row, 1);
                row[dimension] = (float) PointOverlap.computeOverlap(
                        proposal.tube(),
                        PointSampler.extractCenters(ACTOR),
                        video.candidates().video());
                input.add(row);
            }
        }
        float[] output = runner.runDriver(
                "liblinear",
                input,
                actionCount,
                videos.size(),
                PROPOSAL_COUNT,
                dimension,
                SETTINGS.negatives(),
                SETTINGS.iterations(),
                SETTINGS.folds(),
                SETTINGS.lambda());
        float[] selectedProposals = Arrays.copyOfRange(output, 1 + actionCount, output.length);
        double maxRelativeError = IntStream.range(0, actionCount)
                .mapToDouble(
                        action -> Math.abs(computeDualObjective(action, selectedProposals) / output[1 + action] - 1))
                .max()
                .orElseThrow();
        return Measurement.of(
                output[0], maxRelativeError < 0.01, "dual objectives differ by at most %.2f%%", 100 * maxRelativeError);
    }

    private double computeDualObjective(int action, float[] selectedProposals) {
        Svm svm = new Svm(dimension, SETTINGS.lambda(), new SplittableRandom(1));
        for (int n = 0; n < videos.size(); n++) {
            List<Proposal> proposals = videos.get(n).candidates().proposals();
            if (n % actionCount == action) {
                svm.add(proposals.get((int) selectedProposals[n]).vector(), true);
            } else {
                proposals.subList(0, SETTINGS.negatives()).forEach(proposal -> svm.add(proposal.vector(), false));
            }
        }
        svm.solve();
        return svm.computeDualObjective();
    }
}
