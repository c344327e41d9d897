package org.fewclicks.nn.pretrained;

import java.util.SplittableRandom;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/** A backbone without weights: a token is a fixed random projection of the pixels in its patch. */
public record FakeBackbone() implements Backbone {
    private static final int PATCH_SIDE = 2;
    private static final int PATCH_BYTE_COUNT = 3 * PATCH_SIDE * PATCH_SIDE;
    private static final Size GRID = new Size(16, 12);
    private static final double[] PROJECTION = new SplittableRandom(1)
            .doubles((long) TokenGrid.CHANNEL_COUNT * PATCH_BYTE_COUNT, -0.02, 0.02)
            .toArray();

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(FakeBackbone.class);
    }

    @Override
    public int getPatchSide() {
        return PATCH_SIDE;
    }

    @Override
    public Size computeInputSize(Size videoSize) {
        return new Size(PATCH_SIDE * GRID.width(), PATCH_SIDE * GRID.height());
    }

    @Override
    public TokenGrid computeTokens(Frame frame) {
        Size grid = new Size(frame.size().width() / PATCH_SIDE, frame.size().height() / PATCH_SIDE);
        float[] values = new float[(1 + grid.area()) * TokenGrid.CHANNEL_COUNT];
        for (int i = 0; i < frame.bgr().length; i++) {
            int x = i / 3 % frame.size().width();
            int y = i / 3 / frame.size().width();
            int patch = y / PATCH_SIDE * grid.width() + x / PATCH_SIDE;
            int indexInPatch = 3 * (y % PATCH_SIDE * PATCH_SIDE + x % PATCH_SIDE) + i % 3;
            for (int channel = 0; channel < TokenGrid.CHANNEL_COUNT; channel++) {
                float term = (float) (PROJECTION[channel * PATCH_BYTE_COUNT + indexInPatch]
                        * (Byte.toUnsignedInt(frame.bgr()[i]) - 128));
                values[(1 + patch) * TokenGrid.CHANNEL_COUNT + channel] += term;
                values[channel] += term / grid.area();
            }
        }
        return TokenGrid.quantize(grid, values);
    }
}
