package org.fewclicks.features;

import static org.fewclicks.learn.GmmComparison.DIMENSIONS;
import static org.fewclicks.learn.GmmComparison.GAUSSIANS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.fewclicks.base.Preset;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.bench.BenchmarkInputs;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.ScalarReference;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.learn.FisherStatistics;
import org.fewclicks.learn.Gmm;
import org.fewclicks.learn.GmmComparison;
import org.fewclicks.learn.Pca;
import org.fewclicks.proposals.Apt;
import org.fewclicks.proposals.ProposalSettings;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.Video;

/** Computes normalized Fisher vectors of descriptor sets. The baseline, VLFeat, encodes each set separately. */
public final class FisherComparison implements BaselineComparison {
    /** The number of descriptors that {@link FisherEncoder} processes per batch. */
    private static final int CHUNK_SIZE = 4096;

    /** Descriptors, and a 0/1 membership matrix with one row per set. */
    @SuppressWarnings("ArrayRecordComponent")
    private record DescriptorSets(float[][] points, float[][] members) {}

    private final Pca pca;
    private final Gmm gmm;
    private final List<DescriptorSets> groups = new ArrayList<>();
    private List<float[][]> vectors = List.of();

    private FisherComparison() {
        float[][] values = GmmComparison.extractDescriptors(BenchmarkInputs.loadTrajectories(50_000));
        pca = Pca.fit(values, DIMENSIONS);
        gmm = GmmComparison.fit(pca.project(values), 10);
    }

    public static FisherComparison ofOneSet(List<Trajectory> trajectories) {
        FisherComparison comparison = new FisherComparison();
        comparison.addGroup(trajectories, List.of(trajectory -> true));
        return comparison;
    }

    public static FisherComparison ofProposals(List<Video> videos) {
        FisherComparison comparison = new FisherComparison();
        for (Video video : videos) {
            List<Trajectory> trajectories = BenchmarkInputs.loadTrajectories(video);
            List<Tube> tubes = Apt.propose(video, trajectories, 1, ProposalSettings.of(Preset.DEFAULT));
            comparison.addGroup(
                    trajectories,
                    tubes.stream().map(FisherComparison::createContainmentTest).toList());
        }
        return comparison;
    }

    @Override
    public String describeInput() {
        int setCount = groups.stream().mapToInt(group -> group.members.length).sum();
        int pointCount = groups.stream().mapToInt(group -> group.points.length).sum();
        return (setCount == 1 ? "" : setCount + " proposals of ") + pointCount + " descriptors";
    }

    @Override
    public void runProduct() {
        vectors = groups.stream().map(this::encode).toList();
    }

    @Override
    public Measurement runBaseline(BaselineRunner runner) throws IOException {
        double seconds = 0;
        DoubleStream.Builder cosines = DoubleStream.builder();
        for (int i = 0; i < groups.size(); i++) {
            DescriptorSets group = groups.get(i);
            List<float[]> input = GmmComparison.createDriverInput(gmm, group.points);
            input.addAll(List.of(group.members));
            float[] output = runner.runDriver(
                    "vlfeat", input, "fisher", GAUSSIANS, DIMENSIONS, group.points.length, group.members.length);
            seconds += output[0];
            for (int set = 0; set < group.members.length; set++) {
                float[] actual = toVlfeatLayout(vectors.get(i)[set]);
                float[] expected = Arrays.copyOfRange(output, 1 + set * actual.length, 1 + (set + 1) * actual.length);
                cosines.add(ScalarReference.dot(actual, expected) / Math.sqrt(ScalarReference.dot(actual, actual)));
            }
        }
        double mean = cosines.build().filter(Double::isFinite).average().orElseThrow();
        return Measurement.of(seconds, mean > 0.98, "mean cosine %.4f", mean);
    }

    private void addGroup(List<Trajectory> trajectories, List<Predicate<Trajectory>> sets) {
        float[][] members = new float[sets.size()][trajectories.size()];
        for (int set = 0; set < members.length; set++) {
            for (int n = 0; n < trajectories.size(); n++) {
                members[set][n] = sets.get(set).test(trajectories.get(n)) ? 1 : 0;
            }
        }
        groups.add(new DescriptorSets(pca.project(GmmComparison.extractDescriptors(trajectories)), members));
    }

    private float[][] encode(DescriptorSets group) {
        float[][] sums = new float[group.members.length][FisherStatistics.getDimension(gmm)];
        for (int first = 0; first < group.points.length; first += CHUNK_SIZE) {
            int from = first;
            int to = Math.min(group.points.length, first + CHUNK_SIZE);
            float[][] members = Stream.of(group.members)
                    .map(row -> Arrays.copyOfRange(row, from, to))
                    .toArray(float[][]::new);
            FisherStatistics.add(gmm, Arrays.copyOfRange(group.points, from, to), members, sums, 0);
        }
        Stream.of(sums).forEach(vector -> VectorOps.rootNormalize(vector, 0, vector.length, 1));
        return sums;
    }

    private static Predicate<Trajectory> createContainmentTest(Tube tube) {
        return trajectory -> tube.boxOn(trajectory.start() + trajectory.getMiddleStep())
                .filter(box -> box.contains(
                        new Point(trajectory.x(trajectory.getMiddleStep()), trajectory.y(trajectory.getMiddleStep()))))
                .isPresent();
    }

    /** Reorders to VLFeat's layout: all mean terms, then all variance terms, without the weight terms. */
    private static float[] toVlfeatLayout(float[] vector) {
        float[] ordered = new float[2 * GAUSSIANS * DIMENSIONS];
        for (int k = 0, offset = 0; k < GAUSSIANS; k++, offset += 2 * DIMENSIONS + 1) {
            System.arraycopy(vector, offset, ordered, k * DIMENSIONS, DIMENSIONS);
            System.arraycopy(vector, offset + DIMENSIONS, ordered, (GAUSSIANS + k) * DIMENSIONS, DIMENSIONS);
        }
        return ordered;
    }
}
