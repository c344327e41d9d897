package org.fewclicks.dataset.demo;

import java.util.SplittableRandom;

/** A square, tiling texture of 0xRRGGBB pixels. Its side is a power of two. */
final class Texture {
    /** {@link #sample} takes 16.16 fixed-point coordinates; this is one pixel. */
    static final int FIXED_POINT_SCALE = 1 << 16;

    private final int side;
    private final int[] pixels;

    private Texture(int side) {
        this.side = side;
        pixels = new int[side * side];
    }

    /** Returns noise between a dark and a light color, with trackable corners at several scales. */
    static Texture createClothing(SplittableRandom random) {
        return createValueNoise(random, 64, sampleColor(random, 0, 130), sampleColor(random, 120, 256));
    }

    /** Returns buildings with windows, between a sky and a floor that starts at row {@code horizon}. */
    static Texture createBackground(SplittableRandom random, int horizon) {
        Texture background = new Texture(512);
        background.fillRectangle(0, 0, background.side, horizon, createWall(random));
        for (int buildings = 7; buildings > 0; buildings--) {
            int left = random.nextInt(GeneratorSettings.SIZE.width() + 40);
            int right = left + random.nextInt(24, 70);
            int top = horizon - random.nextInt(30, 110);
            background.fillRectangle(left, top, right, horizon, createWall(random));
            Texture glass = createWall(random);
            int pitch = random.nextInt(11, 20);
            for (int y = top + 4; y + pitch < horizon; y += pitch) {
                for (int x = left + 4; x + pitch / 2 + 2 < right; x += pitch) {
                    background.fillRectangle(x, y, x + pitch / 2, y + pitch / 2, glass);
                }
            }
        }
        background.fillRectangle(0, horizon, background.side, background.side, createWall(random));
        return background;
    }

    /** Samples bilinearly at fixed-point coordinates, so that subpixel motion is smooth. */
    int sample(int x, int y) {
        int indexMask = side - 1;
        int left = (x >> 16) & indexMask;
        int right = (left + 1) & indexMask;
        int top = ((y >> 16) & indexMask) * side;
        int bottom = (((y >> 16) + 1) & indexMask) * side;
        int fractionX = (x >> 8) & 255;
        return blend(
                blend(pixels[top + left], pixels[top + right], fractionX),
                blend(pixels[bottom + left], pixels[bottom + right], fractionX),
                (y >> 8) & 255);
    }

    /** Blends two colors, with {@code weight} in [0, 256] on {@code to}. Red and blue use one multiplication. */
    static int blend(int from, int to, int weight) {
        int redBlue = ((from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight) & 0xFF00FF00;
        int green = ((from & 0xFF00) * (256 - weight) + (to & 0xFF00) * weight) & 0xFF0000;
        return (redBlue | green) >>> 8;
    }

    private static Texture createWall(SplittableRandom random) {
        int base = blend(sampleColor(random, 40, 230), 0x010101 * random.nextInt(60, 220), 150);
        return createValueNoise(random, 64, blend(base, 0, 45), blend(base, 0xFFFFFF, 45));
    }

    private static Texture createValueNoise(SplittableRandom random, int side, int dark, int light) {
        Texture noise = new Texture(side);
        for (int i = 0; i < noise.pixels.length; i++) {
            noise.pixels[i] = random.nextInt(256);
        }
        Texture texture = new Texture(side);
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                int fine = noise.sample(x * FIXED_POINT_SCALE / 2, y * FIXED_POINT_SCALE / 2) - 128;
                int medium = noise.sample(x * FIXED_POINT_SCALE / 4, (y + 2 * side) * FIXED_POINT_SCALE / 4) - 128;
                int coarse = noise.sample((x + 4 * side) * FIXED_POINT_SCALE / 8, y * FIXED_POINT_SCALE / 8) - 128;
                int weight = Math.clamp(128 + fine + 3 * medium / 2 + coarse / 2, 0, 256);
                texture.pixels[y * side + x] = blend(dark, light, weight);
            }
        }
        return texture;
    }

    private static int sampleColor(SplittableRandom random, int min, int max) {
        return random.nextInt(min, max) << 16 | random.nextInt(min, max) << 8 | random.nextInt(min, max);
    }

    private void fillRectangle(int left, int top, int right, int bottom, Texture source) {
        int indexMask = source.side - 1;
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                pixels[y * side + x] = source.pixels[(y & indexMask) * source.side + (x & indexMask)];
            }
        }
    }
}
