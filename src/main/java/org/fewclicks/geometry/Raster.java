package org.fewclicks.geometry;

import java.nio.ByteBuffer;

/** A row-major grid of {@code channelCount} bytes per cell, such as the pixels or the tokens of a frame. */
@SuppressWarnings("ArrayRecordComponent")
public record Raster(Size size, int channelCount, byte[] values) {
    /** The values of the window of {@code cropSize} whose top left cell is ({@code x}, {@code y}). */
    public byte[] crop(int x, int y, Size cropSize) {
        ByteBuffer cropped = ByteBuffer.allocate(cropSize.area() * channelCount);
        for (int row = y; row < y + cropSize.height(); row++) {
            cropped.put(values, (row * size.width() + x) * channelCount, cropSize.width() * channelCount);
        }
        return cropped.array();
    }
}
