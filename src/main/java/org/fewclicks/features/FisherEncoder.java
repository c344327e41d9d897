package org.fewclicks.features;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.trajectories.Descriptor;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.Video;

/** Encodes a tube as the power- and L2-normalized Fisher vector of the trajectories whose midpoint lies in it. */
public final class FisherEncoder {
    public static final Codec<FisherEncoder> CODEC = new Codec<>(
            (out, encoder) -> out.put(Codebook.CODEC.toListCodec(), encoder.codebooks),
            in -> new FisherEncoder(in.get(Codebook.CODEC.toListCodec())));

    /** Trajectories per batch, which makes working memory independent of the video's length. */
    private static final int BATCH_SIZE = 4096;

    private final List<Codebook> codebooks;

    private FisherEncoder(List<Codebook> codebooks) {
        this.codebooks = codebooks;
    }

    /** The key of {@link #learn}'s result. */
    public static CacheKey computeKey(FisherSettings settings, DenseTrajectories trajectories, List<Video> training) {
        return CacheKey.of(
                FisherEncoder.class,
                settings,
                training.stream().map(trajectories::computeKey).toList());
    }

    /** Fits to an equal number of trajectories from each training video. Independent of labels and seeds. */
    public static FisherEncoder learn(FisherSettings settings, DenseTrajectories trajectories, List<Video> training) {
        return trajectories.cache().get("codebooks", computeKey(settings, trajectories, training), CODEC, () -> {
            int samplesPerVideo = (settings.codebookSamples() + training.size() - 1) / training.size();
            List<List<Trajectory>> samples = Parallel.map("Trajectories", training, video -> {
                List<Trajectory> all = trajectories.load(video).trajectories();
                return Arrays.stream(RandomStreams.sampleWithoutReplacement(
                                RandomStreams.createStream(0, "codebook", all.size()), all.size(), samplesPerVideo))
                        .mapToObj(all::get)
                        .toList();
            });
            return fit(samples.stream().flatMap(List::stream).toList(), settings);
        });
    }

    static FisherEncoder fit(List<Trajectory> sample, FisherSettings settings) {
        if (sample.isEmpty()) {
            throw new BadInputException("the training videos give no trajectories: each has at most 'steps' frames, or"
                    + " no motion above least-step and least-contrast after camera compensation");
        }
        int steps = sample.get(0).getStepCount();
        return new FisherEncoder(
                switch (settings.codebooks()) {
                    case JOINT ->
                        List.of(Codebook.fit(sample, 0, Descriptor.getTotalLength(steps), settings.gaussians()));
                    case SEPARATE ->
                        Stream.of(Descriptor.values())
                                .map(descriptor -> Codebook.fit(
                                        sample,
                                        descriptor.getOffset(steps),
                                        descriptor.getLength(steps),
                                        settings.gaussians()))
                                .toList();
                });
    }

    /** The length of a vector: 54,656 as published. */
    public int getDimension() {
        return codebooks.stream().mapToInt(Codebook::getDimension).sum();
    }

    /** A unit vector for each tube, or zeros for one that holds no trajectory. */
    public float[][] encode(List<Trajectory> trajectories, List<Tube> tubes) {
        float[][] vectors = new float[tubes.size()][getDimension()];
        for (int from = 0; from < trajectories.size(); from += BATCH_SIZE) {
            List<Trajectory> chunk = trajectories.subList(from, Math.min(trajectories.size(), from + BATCH_SIZE));
            float[][] all =
                    tubes.stream().map(tube -> computeMembership(tube, chunk)).toArray(float[][]::new);
            // Trajectories come in order of time, so in a long video most tubes contain none of a batch.
            int[] nonEmptyIndices = IntStream.range(0, all.length)
                    .filter(i -> VectorOps.max(all[i]) > 0)
                    .toArray();
            if (nonEmptyIndices.length == 0) {
                continue;
            }
            float[][] members =
                    IntStream.of(nonEmptyIndices).mapToObj(i -> all[i]).toArray(float[][]::new);
            float[][] sums =
                    IntStream.of(nonEmptyIndices).mapToObj(i -> vectors[i]).toArray(float[][]::new);
            int offset = 0;
            for (Codebook codebook : codebooks) {
                codebook.accumulate(chunk, members, sums, offset);
                offset += codebook.getDimension();
            }
        }
        for (float[] vector : vectors) {
            int offset = 0;
            for (Codebook codebook : codebooks) {
                VectorOps.rootNormalize(vector, offset, codebook.getDimension(), 1f / codebooks.size());
                offset += codebook.getDimension();
            }
        }
        return vectors;
    }

    private static float[] computeMembership(Tube tube, List<Trajectory> trajectories) {
        float[] members = new float[trajectories.size()];
        for (int n = 0; n < members.length; n++) {
            Trajectory trajectory = trajectories.get(n);
            int middle = trajectory.getMiddleStep();
            int index = tube.indexOf(trajectory.start() + middle);
            if (index >= 0 && tube.box(index).contains(new Point(trajectory.x(middle), trajectory.y(middle)))) {
                members[n] = 1;
            }
        }
        return members;
    }
}
