package org.fewclicks.labeling.propagation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.fewclicks.cache.Cache;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;

/** A synthetic video with known ground truth: a textured red rectangle that moves over a textured gray background. */
public record SpriteVideo(int frameCount, IntFunction<Box> trajectory) {
    public static final Size SIZE = new Size(160, 120);

    private static final int TEXTURE_CELL_SIZE = 4;

    /** Oscillates along x with a period of 32 frames, so that linear interpolation between keyframes fails. */
    public static SpriteVideo createOscillating(int frameCount) {
        return new SpriteVideo(frameCount, frame -> createBoxAt(60 + 30 * Math.sin(2 * Math.PI * frame / 32), 30));
    }

    public static Box createBoxAt(double x, double y) {
        return new Box(Math.round(x), Math.round(y), Math.round(x) + 40, Math.round(y) + 60);
    }

    public Path write(Path file) {
        VideoWriter.write(
                file, SIZE, 25, sink -> IntStream.range(0, frameCount).forEach(i -> sink.accept(renderFrame(i))));
        return file;
    }

    public FlowCache createFlowCache(Path directory, String name) {
        Cache cache = new Cache(directory.resolve("cache"));
        return new FlowCache(Video.open(name, write(directory.resolve(name + ".mp4")), cache), cache);
    }

    public Tube getKeyframes(int... frames) {
        Tube.Builder tube = new Tube.Builder();
        Arrays.stream(frames).forEach(frame -> tube.add(frame, trajectory.apply(frame)));
        return tube.build();
    }

    public Tube getGroundTruth() {
        return getKeyframes(IntStream.range(0, frameCount).toArray());
    }

    Mask mask(int frame) {
        Box box = trajectory.apply(frame);
        BitSet pixels = new BitSet();
        for (int y = (int) box.y1(); y < box.y2(); y++) {
            pixels.set(y * SIZE.width() + (int) box.x1(), y * SIZE.width() + (int) box.x2());
        }
        return new Mask(SIZE, pixels);
    }

    private Frame renderFrame(int frameIndex) {
        Box box = trajectory.apply(frameIndex);
        byte[] bgr = new byte[3 * SIZE.area()];
        for (int i = 0; i < SIZE.area(); i++) {
            int x = i % SIZE.width();
            int y = i / SIZE.width();
            boolean inside = box.contains(new Point(x + 0.5, y + 0.5));
            int shade = inside ? sampleTexture(1000 + x - (int) box.x1(), y - (int) box.y1()) : sampleTexture(x, y);
            bgr[3 * i] = (byte) (inside ? shade / 2 : 60 + shade);
            bgr[3 * i + 1] = bgr[3 * i];
            bgr[3 * i + 2] = (byte) (inside ? 150 + shade : 60 + shade);
        }
        return new Frame(SIZE, bgr);
    }

    private static int sampleTexture(int x, int y) {
        return new SplittableRandom(1000L * (x / TEXTURE_CELL_SIZE) + y / TEXTURE_CELL_SIZE).nextInt(100);
    }
}
