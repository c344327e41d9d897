package org.fewclicks.study.activelabeling;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.TokenSequence;
import org.fewclicks.features.TokenFeatures;
import org.fewclicks.features.WeightedExtractor;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.TokenGrid;
import org.fewclicks.nn.pretrained.VideoTokens;
import org.fewclicks.video.Video;

/** Encodes a tube by a backbone's tokens, pooled as the detector's {@link TokenFeatures} are. */
final class TokenTubeEncoder implements TubeEncoder {
    /** Tokens are pooled from frames that are at least this far apart. */
    private static final int MIN_FRAME_STEP = 5;

    private final VideoTokens tokens;
    private final List<WeightedExtractor<TokenFeatures>> parts;

    TokenTubeEncoder(VideoTokens tokens) {
        this.tokens = tokens;
        parts = TokenFeatures.listWeighted(tokens.backbone());
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(
                TokenTubeEncoder.class, tokens.backbone().getCacheKey(), tokens.gridSize(), tokens.frameStep());
    }

    @Override
    public int getDimension() {
        return parts.stream().mapToInt(part -> part.extractor().getDimension()).sum();
    }

    @Override
    public float[][] encodeTubes(Video video, List<Tube> tubes) {
        TokenSequence sequence = loadSequence(video);
        return tubes.stream()
                .map(tube -> {
                    FloatArrayList vector = new FloatArrayList(getDimension());
                    parts.forEach(part ->
                            part.appendScaled(vector, part.extractor().computeVector(sequence, tube, video.size())));
                    return vector.toFloatArray();
                })
                .toArray(float[][]::new);
    }

    /** The pooled frames have a cache entry of their own, because each trial reads them. */
    private TokenSequence loadSequence(Video video) {
        int frameStep = Math.ceilDiv(MIN_FRAME_STEP, tokens.frameStep()) * tokens.frameStep();
        List<Integer> frames = IntStream.iterate(0, frame -> frame < video.frameCount(), frame -> frame + frameStep)
                .boxed()
                .toList();
        return new TokenSequence(
                frames,
                tokens.cache()
                        .get(
                                "tokens",
                                CacheKey.of(TokenTubeEncoder.class, tokens.computeKey(video)),
                                TokenGrid.CODEC.toListCodec(),
                                () -> {
                                    List<TokenGrid> grids = tokens.load(video);
                                    return frames.stream()
                                            .map(frame -> grids.get(frame / tokens.frameStep()))
                                            .toList();
                                }));
    }
}
