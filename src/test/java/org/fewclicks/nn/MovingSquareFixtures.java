package org.fewclicks.nn;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.study.activelabeling.AnnotationOracle;

/** Network inputs with a bright square that moves over noise, at a different position in each video. */
public final class MovingSquareFixtures {
    public static final Size SIZE = new Size(32, 32);
    public static final InputChannels CHANNELS = InputChannels.PIXELS_ONLY;
    public static final int VIDEO_COUNT = 10;
    public static final int FRAME_COUNT = 20;

    private MovingSquareFixtures() {}

    public static Box getBox(int videoIndex, int frame) {
        int left = (videoIndex * 7) % 12 + frame / 4;
        int top = (videoIndex * 5) % 18;
        return new Box(left, top, left + 12, top + 12);
    }

    public static InputTensorCache createInputs(Cache cache) {
        return new InputTensorCache(
                SIZE,
                CHANNELS,
                IntStream.range(0, VIDEO_COUNT)
                        .mapToObj(videoIndex -> new InputTensorCache.InputLoader(
                                CacheKey.of("square", videoIndex), () -> createInput(videoIndex)))
                        .toList(),
                cache);
    }

    public static AnnotationOracle createOracle() {
        return new AnnotationOracle(
                CacheKey.of("squares"),
                IntStream.range(0, VIDEO_COUNT)
                        .mapToObj(videoIndex -> new AnnotationOracle.FrameGroundTruth(IntStream.range(0, FRAME_COUNT)
                                .mapToObj(frame -> List.of(InstanceRegion.of("a", getBox(videoIndex, frame), SIZE)))
                                .toList()))
                        .toList());
    }

    public static InputTensor createInput(int videoIndex) {
        SplittableRandom random = new SplittableRandom(videoIndex);
        List<byte[]> frames = new ArrayList<>();
        for (int frame = 0; frame < FRAME_COUNT; frame++) {
            byte[] pixels = new byte[SIZE.area() * InputPreprocessor.CHANNEL_COUNT];
            for (int y = 0; y < SIZE.height(); y++) {
                for (int x = 0; x < SIZE.width(); x++) {
                    double inside = getBox(videoIndex, frame).intersection(new Box(x, y, x + 1, y + 1));
                    pixels[(y * SIZE.width() + x) * InputPreprocessor.CHANNEL_COUNT] =
                            (byte) (80 * inside + random.nextInt(-20, 20));
                }
            }
            frames.add(pixels);
        }
        return new InputTensor(SIZE, frames);
    }
}
