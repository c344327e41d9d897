package org.fewclicks.features;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codecs;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.trajectories.HorizontalFlip;
import org.fewclicks.trajectories.Trajectory;

/**
 * The concatenated Fisher vectors of several regions of a tube. One extractor has all regions, so that the GMM
 * posteriors of a trajectory are computed once. A region without trajectories gives zeros.
 *
 * @param encoderKey the cache key of {@code encoder}
 * @param regions their weights sum to at most 1
 * @param averageWithFlip whether each vector is averaged with that of the horizontally flipped video
 */
public record FisherVectorFeatures(
        FisherEncoder encoder, CacheKey encoderKey, List<WeightedRegion> regions, boolean averageWithFlip)
        implements TubeFeatureExtractor {
    private static final int MAX_BATCH_SIZE = 48;

    /** A pooling region, relative to a tube. */
    public sealed interface Region {
        Box computeBox(Box tubeBox, Size frameSize);
    }

    /** One of {@code count} horizontal bands of equal height; index 0 is the top. */
    public record Band(int index, int count) implements Region {
        @Override
        public Box computeBox(Box tubeBox, Size frameSize) {
            return new Box(
                    tubeBox.x1(),
                    tubeBox.y1() + tubeBox.height() * index / count,
                    tubeBox.x2(),
                    tubeBox.y1() + tubeBox.height() * (index + 1) / count);
        }
    }

    /** The whole frame, for the duration of the tube. */
    public record WholeFrame() implements Region {
        @Override
        public Box computeBox(Box tubeBox, Size frameSize) {
            return frameSize.toBox();
        }
    }

    /** A region whose vector is scaled to the squared norm {@code weight}. */
    public record WeightedRegion(Region region, float weight) {}

    @Override
    public int getDimension() {
        return regions.size() * encoder.getDimension();
    }

    @Override
    public int getMaxBatchSize() {
        return MAX_BATCH_SIZE;
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(FisherVectorFeatures.class, encoderKey, regions, averageWithFlip);
    }

    @Override
    public float[][] extractFeatures(ChunkContext chunk, List<Tracklet> tracklets) {
        Size frameSize = chunk.getVideo().size();
        List<List<Tube>> tubesByTracklet = tracklets.stream()
                .map(tracklet -> regions.stream()
                        .map(weighted -> tracklet.tube().map(box -> weighted.region.computeBox(box, frameSize)))
                        .toList())
                .toList();
        List<Tube> tubes =
                tubesByTracklet.stream().flatMap(List::stream).distinct().toList();
        List<BFloat16Vector> vectors = chunk.computeCached(
                "regions",
                CacheKey.of(getCacheKey(), tubes),
                Codecs.BFLOAT16_VECTOR.toListCodec(),
                () -> Stream.of(encodeTubes(chunk, tubes))
                        .map(BFloat16Vector::of)
                        .toList());
        float[][] features = new float[tracklets.size()][getDimension()];
        for (int i = 0; i < features.length; i++) {
            for (int region = 0; region < regions.size(); region++) {
                BFloat16Vector vector =
                        vectors.get(tubes.indexOf(tubesByTracklet.get(i).get(region)));
                float[] scaled = scaleToSquaredNorm(vector, regions.get(region).weight);
                System.arraycopy(scaled, 0, features[i], region * encoder.getDimension(), encoder.getDimension());
            }
        }
        return features;
    }

    private static float[] scaleToSquaredNorm(BFloat16Vector vector, float squaredNorm) {
        float[] unit = new float[vector.size()];
        vector.addTo(unit, vector.getSquaredNorm() > 0 ? (float) (1 / Math.sqrt(vector.getSquaredNorm())) : 0);
        float[] scaled = new float[unit.length];
        VectorOps.addScaled(scaled, (float) Math.sqrt(squaredNorm), unit);
        return scaled;
    }

    private float[][] encodeTubes(ChunkContext chunk, List<Tube> tubes) {
        BitSet frames = new BitSet();
        tubes.forEach(tube -> frames.set(tube.first(), tube.last() + 1));
        List<Trajectory> trajectories = chunk.getTrajectories().stream()
                .filter(trajectory -> frames.get(trajectory.start() + trajectory.getMiddleStep()))
                .toList();
        float[][] vectors = encoder.encode(trajectories, tubes);
        if (averageWithFlip) {
            HorizontalFlip flip = new HorizontalFlip(
                    chunk.getTrajectorySettings().steps(),
                    chunk.getVideo().size().width());
            float[][] flipped = encoder.encode(
                    trajectories.stream().map(flip::apply).toList(),
                    tubes.stream().map(flip::apply).toList());
            for (int i = 0; i < vectors.length; i++) {
                VectorOps.addScaled(vectors[i], 1, flipped[i]);
            }
        }
        return vectors;
    }
}
