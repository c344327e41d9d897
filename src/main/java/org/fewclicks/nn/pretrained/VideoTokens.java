package org.fewclicks.nn.pretrained;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Video;

/**
 * A backbone's tokens on regularly sampled frames of whole videos.
 *
 * @param gridSize the number of patches along x and y; frames are resized to it regardless of their aspect ratio
 * @param frameStep the distance between sampled frames, which start at frame 0
 */
public record VideoTokens(Backbone backbone, Size gridSize, int frameStep, Cache cache) {
    private static final String STAGE = "tokens";

    public CacheKey computeKey(Video video) {
        return CacheKey.of(VideoTokens.class, backbone.getCacheKey(), gridSize, frameStep, video.key());
    }

    /** Returns one grid for each sampled frame of {@code video}. */
    public List<TokenGrid> load(Video video) {
        return cache.get(STAGE, computeKey(video), TokenGrid.CODEC.toListCodec(), () -> computeGrids(video));
    }

    /** Computes the tokens of those of {@code videos} that the cache lacks. */
    public void precompute(List<Video> videos) {
        Parallel.map(
                "Tokens",
                videos.stream()
                        .filter(video -> !cache.contains(STAGE, computeKey(video)))
                        .toList(),
                video -> load(video).size());
    }

    private List<TokenGrid> computeGrids(Video video) {
        int patchSide = backbone.getPatchSide();
        List<TokenGrid> grids = new ArrayList<>();
        video.read(
                new Size(patchSide * gridSize.width(), patchSide * gridSize.height()),
                frameIndex -> frameIndex % frameStep == 0,
                video.frameCount(),
                (frame, _) -> grids.add(backbone.computeTokens(frame)));
        return grids;
    }
}
