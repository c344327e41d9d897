package org.fewclicks.features;

import java.util.List;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Codec;
import org.fewclicks.learn.FisherStatistics;
import org.fewclicks.learn.Gmm;
import org.fewclicks.learn.Pca;
import org.fewclicks.trajectories.Trajectory;

/** PCA to half the dimension and a Gaussian mixture, for one index range of the descriptors (Sánchez et al. 2013). */
record Codebook(int from, int length, Pca pca, Gmm gmm) {
    static final Codec<Codebook> CODEC = new Codec<>(
            (out, codebook) -> out.putInt(codebook.from)
                    .putInt(codebook.length)
                    .put(Pca.CODEC, codebook.pca)
                    .put(Gmm.CODEC, codebook.gmm),
            in -> new Codebook(in.getInt(), in.getInt(), in.get(Pca.CODEC), in.get(Gmm.CODEC)));

    private static final int ITERATIONS = 20;

    static Codebook fit(List<Trajectory> sample, int from, int length, int gaussians) {
        float[][] values = extractValues(sample, from, length);
        Pca pca = Pca.fit(values, length / 2);
        Gmm gmm = Gmm.fit(pca.project(values), gaussians, ITERATIONS, RandomStreams.createStream(0, "mixture", from));
        return new Codebook(from, length, pca, gmm);
    }

    /** The length of its Fisher vector. */
    int getDimension() {
        return FisherStatistics.getDimension(gmm);
    }

    /** As {@link FisherStatistics#add}, for these trajectories. */
    void accumulate(List<Trajectory> trajectories, float[][] members, float[][] vectors, int offset) {
        FisherStatistics.add(gmm, pca.project(extractValues(trajectories, from, length)), members, vectors, offset);
    }

    private static float[][] extractValues(List<Trajectory> trajectories, int from, int length) {
        return trajectories.stream()
                .map(trajectory -> trajectory.getValues(from, length))
                .toArray(float[][]::new);
    }
}
