package org.fewclicks.experiment;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Measure;

/**
 * The paired cluster bootstrap over the sources of the test videos. Draw {@code d} resamples the same sources for every
 * cell, so what two cells share cancels in their difference.
 */
final class Bootstrap {
    static final int DRAW_COUNT = 1000;

    private Bootstrap() {}

    /**
     * The sources that a draw resamples: those of the test videos of all splits of a run. A source that several
     * splits test on has the same count in each, so the interval of their mean accounts for the overlap.
     *
     * @param sourceIndices for each test video of one split, the index of its source
     */
    record Population(int sourceCount, List<Integer> sourceIndices) {
        static Population of(Dataset split, List<Dataset> allSplits) {
            Map<String, Integer> indicesBySource = new HashMap<>();
            allSplits.forEach(dataset -> dataset.test()
                    .forEach(sample -> indicesBySource.putIfAbsent(sample.source(), indicesBySource.size())));
            return new Population(
                    indicesBySource.size(),
                    split.test().stream()
                            .map(sample -> Objects.requireNonNull(indicesBySource.get(sample.source())))
                            .toList());
        }

        /** How often {@code draw} contains each test video of the split. */
        int[] drawCounts(int draw) {
            SplittableRandom random = RandomStreams.createStream(draw, "videos");
            int[] counts = new int[sourceCount];
            for (int i = 0; i < sourceCount; i++) {
                counts[random.nextInt(sourceCount)]++;
            }
            return sourceIndices.stream().mapToInt(index -> counts[index]).toArray();
        }
    }

    /** A trial's series: its value at index 0, followed by its value in each draw. */
    static double[] resampleVideos(Measure measure, Population population) {
        double[] series = new double[1 + DRAW_COUNT];
        series[0] = measure.value();
        Parallel.forEach(DRAW_COUNT, draw -> series[1 + draw] = measure.resampled(population.drawCounts(draw)));
        return series;
    }
}
