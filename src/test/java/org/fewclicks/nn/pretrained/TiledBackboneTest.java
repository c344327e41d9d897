package org.fewclicks.nn.pretrained;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.fewclicks.geometry.Raster;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.junit.jupiter.api.Test;

class TiledBackboneTest {
    /** A token of {@link FakeBackbone} depends only on its patch, so a tile's tokens are known wherever it lies. */
    @Test
    void eachTileHasItsOwnTokensAtItsOwnPosition() {
        Backbone tiled = new TiledBackbone(new FakeBackbone(), 3);
        Size size = tiled.computeInputSize(new Size(320, 240));
        byte[] bgr = new byte[3 * size.area()];
        new SplittableRandom(1).nextBytes(bgr);

        TokenGrid grid = tiled.computeTokens(new Frame(size, bgr));

        Size tile = new Size(32, 24);
        assertThat(grid.size()).isEqualTo(new Size(48, 36));
        assertThat(new Raster(grid.size(), TokenGrid.CHANNEL_COUNT, grid.patchTokens()).crop(32, 12, new Size(16, 12)))
                .isEqualTo(new FakeBackbone()
                        .computeTokens(new Frame(tile, new Raster(size, 3, bgr).crop(64, 24, tile)))
                        .patchTokens());
    }
}
