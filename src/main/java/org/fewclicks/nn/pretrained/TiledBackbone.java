package org.fewclicks.nn.pretrained;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Raster;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/** Runs {@code backbone} on each of {@code zoom} by {@code zoom} tiles of a frame, and joins their grids. */
public record TiledBackbone(Backbone backbone, int zoom) implements Backbone {
    private static final int CHANNEL_COUNT = TokenGrid.CHANNEL_COUNT;

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(TiledBackbone.class, backbone.getCacheKey(), zoom);
    }

    @Override
    public int getPatchSide() {
        return backbone.getPatchSide();
    }

    @Override
    public Size computeInputSize(Size videoSize) {
        Size tile = backbone.computeInputSize(videoSize);
        return new Size(zoom * tile.width(), zoom * tile.height());
    }

    /** Each tile must consist of whole patches. The class token is the mean of the tiles'. */
    @Override
    public TokenGrid computeTokens(Frame frame) {
        Size tile = new Size(frame.size().width() / zoom, frame.size().height() / zoom);
        List<TokenGrid> grids = IntStream.range(0, zoom * zoom)
                .mapToObj(index -> new Raster(frame.size(), 3, frame.bgr())
                        .crop(index % zoom * tile.width(), index / zoom * tile.height(), tile))
                .map(bgr -> backbone.computeTokens(new Frame(tile, bgr)))
                .toList();
        Size tileGrid = grids.getFirst().size();
        int rowLength = tileGrid.width() * CHANNEL_COUNT;
        ByteBuffer patchTokens = ByteBuffer.allocate(grids.size() * tileGrid.area() * CHANNEL_COUNT);
        for (int row = 0; row < zoom * tileGrid.height(); row++) {
            for (int column = 0; column < zoom; column++) {
                patchTokens.put(
                        grids.get(row / tileGrid.height() * zoom + column).patchTokens(),
                        row % tileGrid.height() * rowLength,
                        rowLength);
            }
        }
        byte[] classToken = new byte[CHANNEL_COUNT];
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            int sum = 0;
            for (TokenGrid grid : grids) {
                sum += grid.classToken()[channel];
            }
            classToken[channel] = (byte) Math.round((float) sum / grids.size());
        }
        return new TokenGrid(
                new Size(zoom * tileGrid.width(), zoom * tileGrid.height()), patchTokens.array(), classToken);
    }
}
