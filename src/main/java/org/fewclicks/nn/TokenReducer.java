package org.fewclicks.nn;

import java.util.Arrays;
import java.util.List;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.learn.Pca;
import org.fewclicks.nn.pretrained.TokenGrid;
import org.fewclicks.nn.pretrained.VideoTokens;
import org.fewclicks.video.Video;

/** Reduces a backbone's tokens to their principal components on the training videos, as input for the network. */
public final class TokenReducer {
    public static final int CHANNEL_COUNT = 96;

    private static final int MAX_SAMPLED_VIDEOS = 64;
    private static final int SAMPLED_FRAMES_PER_VIDEO = 3;

    /** The standard deviation of the first component, at which its values seldom exceed a byte. */
    private static final double MAX_STD_DEV = 0.9;

    private static final Codec<Projection> CODEC = new Codec<>(
            (out, projection) -> out.put(Pca.CODEC, projection.pca).putFloats(projection.gains),
            in -> new Projection(in.get(Pca.CODEC), in.getFloats()));

    @SuppressWarnings("ArrayRecordComponent")
    private record Projection(Pca pca, float[] gains) {}

    private final VideoTokens source;
    private final CacheKey key;
    private final Projection projection;

    public TokenReducer(VideoTokens source, List<Video> trainingVideos) {
        this.source = source;
        List<Video> sampledVideos = EvenSampler.selectEvenly(trainingVideos, MAX_SAMPLED_VIDEOS);
        key = CacheKey.of(
                TokenReducer.class,
                sampledVideos.stream().map(source::computeKey).toList());
        projection = source.cache().get("token-axes", key, CODEC, () -> fitProjection(sampledVideos));
    }

    VideoTokens getSource() {
        return source;
    }

    /** Covers the tokens of {@code video} and their reduction. */
    CacheKey computeKey(Video video) {
        return CacheKey.of(key, source.computeKey(video));
    }

    /** Adds the reduced tokens of {@code video} to its {@code pixels}, whose own cache entry serves every split. */
    InputTensorCache.InputLoader addTokens(InputTensorCache.InputLoader pixels, Video video) {
        return new InputTensorCache.InputLoader(CacheKey.of(pixels.key(), computeKey(video)), () -> {
            InputTensor input = pixels.loadInput(source.cache());
            return new InputTensor(
                    input.size(),
                    input.frames(),
                    source.load(video).stream().map(this::reduce).toList(),
                    source.frameStep());
        });
    }

    /** Returns the {@link InputFrame#tokens} of {@code grid}. */
    byte[] reduce(TokenGrid grid) {
        float[][] components = projection.pca.project(toRows(grid));
        byte[] tokens = new byte[components.length * CHANNEL_COUNT];
        for (int patch = 0; patch < components.length; patch++) {
            for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
                tokens[patch * CHANNEL_COUNT + channel] =
                        InputTensor.quantize(components[patch][channel] * projection.gains[channel]);
            }
        }
        return tokens;
    }

    /** Returns the token of each patch. */
    static float[][] toRows(TokenGrid grid) {
        byte[] values = grid.patchTokens();
        float[][] rows = new float[grid.size().area()][TokenGrid.CHANNEL_COUNT];
        for (int patch = 0; patch < rows.length; patch++) {
            for (int channel = 0; channel < TokenGrid.CHANNEL_COUNT; channel++) {
                rows[patch][channel] = values[patch * TokenGrid.CHANNEL_COUNT + channel];
            }
        }
        return rows;
    }

    /** Whitens halfway: a component's standard deviation becomes proportional to the square root of what it was. */
    private Projection fitProjection(List<Video> videos) {
        float[][] points = Parallel.map(
                        "Sampling tokens",
                        videos,
                        video -> EvenSampler.selectEvenly(source.load(video), SAMPLED_FRAMES_PER_VIDEO))
                .stream()
                .flatMap(List::stream)
                .flatMap(grid -> Arrays.stream(toRows(grid)))
                .toArray(float[][]::new);
        Pca pca = Pca.fit(points, CHANNEL_COUNT);
        // One quantization level is added, so that a constant component gets a finite gain.
        double[] variances = new double[CHANNEL_COUNT];
        Arrays.fill(variances, 1);
        for (float[] components : pca.project(points)) {
            for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
                variances[channel] += components[channel] * components[channel] / points.length;
            }
        }
        float[] gains = new float[CHANNEL_COUNT];
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            gains[channel] = (float) (MAX_STD_DEV / Math.pow(variances[0] * variances[channel], 0.25));
        }
        return new Projection(pca, gains);
    }
}
