package org.fewclicks.chunk;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.flow.ChangeDetector;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.nn.pretrained.TokenGrid;
import org.fewclicks.video.AreaResampler;
import org.fewclicks.video.Frame;
import org.fewclicks.video.FrameReader;

/**
 * A backbone's tokens on the sampled frames of a chunk.
 *
 * @param frames the indices of the sampled frames, ascending
 * @param grids one for each of {@code frames}
 */
public record TokenSequence(List<Integer> frames, List<TokenGrid> grids) {
    private static final double SAMPLES_PER_SECOND = 5;

    /** Reads the tokens of {@code chunk} from its cache, or computes them. */
    static TokenSequence load(ChunkContext chunk, Backbone backbone) {
        List<Integer> frames = ChunkContext.listSampleFrames(chunk.getChunk());
        double minChange = chunk.getTrajectorySettings().minChange();
        Supplier<List<TokenGrid>> computeGrids =
                () -> computeGrids(chunk.getFrames(), chunk.getVideo().size(), frames, minChange, backbone);
        CacheKey key = CacheKey.of(
                TokenSequence.class, backbone.getCacheKey(), chunk.getVideo().key(), frames, minChange);
        return new TokenSequence(
                frames,
                chunk.getCache()
                        .map(cache -> cache.get("tokens", key, TokenGrid.CODEC.toListCodec(), computeGrids))
                        .orElseGet(computeGrids));
    }

    /** A sample in which nothing has changed gets the tokens of the previous one. */
    private static List<TokenGrid> computeGrids(
            FrameReader reader, Size frameSize, List<Integer> frames, double minChange, Backbone backbone) {
        ChangeDetector changeDetector = new ChangeDetector(minChange);
        List<Frame> changedFrames = new ArrayList<>();
        List<Integer> gridIndices = new ArrayList<>();
        reader.read(frameSize, Set.copyOf(frames)::contains, (frame, _) -> {
            if (changeDetector.hasChanged(GrayImage.of(frame))) {
                changedFrames.add(AreaResampler.resize(frame, backbone.computeInputSize(frameSize)));
            }
            gridIndices.add(changedFrames.size() - 1);
        });
        return gridIndices.stream()
                .map(Parallel.map(changedFrames, backbone::computeTokens)::get)
                .toList();
    }

    /** Evenly spaced frames, which include the first and the last. */
    static List<Integer> selectFrames(int frameCount, double frameRate) {
        int sampleCount = Math.clamp(
                Math.round(SAMPLES_PER_SECOND * frameCount / frameRate), Math.min(2, frameCount), frameCount);
        return IntStream.range(0, sampleCount)
                .mapToObj(index -> (int) Math.round((frameCount - 1.0) * index / Math.max(1, sampleCount - 1)))
                .toList();
    }

    /** The index in {@link #frames} of the sample nearest to {@code frame}; the earlier one on a tie. */
    public int findNearestSample(int frame) {
        return IntStream.range(0, frames.size())
                .boxed()
                .min(Comparator.comparingInt(index -> Math.abs(frames.get(index) - frame)))
                .orElseThrow();
    }
}
