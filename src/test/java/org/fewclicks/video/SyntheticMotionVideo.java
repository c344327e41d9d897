package org.fewclicks.video;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.cache.Cache;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;

/**
 * A textured square on a textured background, each moving by a known number of pixels per frame.
 *
 * @param actor where the square is on frame 0
 */
public record SyntheticMotionVideo(Size size, Point backgroundStep, Box actor, Point actorStep) {
    public static final Point STILL = new Point(0, 0);

    /** Two frequencies and a phase for each wave of the texture. */
    private static final double[] WAVES =
            new SplittableRandom(1).doubles(3 * 12, -0.6, 0.6).toArray();

    public Box getActorBox(int frame) {
        double dx = frame * actorStep.x();
        double dy = frame * actorStep.y();
        return new Box(actor.x1() + dx, actor.y1() + dy, actor.x2() + dx, actor.y2() + dy);
    }

    public GrayImage renderGray(int frame) {
        Box square = getActorBox(frame);
        byte[] pixels = new byte[size.area()];
        for (int pixelIndex = 0; pixelIndex < pixels.length; pixelIndex++) {
            int row = pixelIndex / size.width();
            Point pixel = new Point(pixelIndex % size.width() + 0.5, row + 0.5);
            pixels[pixelIndex] = square.contains(pixel)
                    ? sampleTexture(pixel.x() - square.x1() + 1000, pixel.y() - square.y1())
                    : sampleTexture(pixel.x() - frame * backgroundStep.x(), pixel.y() - frame * backgroundStep.y());
        }
        return new GrayImage(size, pixels);
    }

    public Video writeVideo(int frameCount, Path directory) {
        return writeVideo(List.of(this), "scenery", frameCount, directory);
    }

    /** Stacks scenes of equal size vertically. */
    public static Video writeVideo(List<SyntheticMotionVideo> scenes, String name, int frameCount, Path directory) {
        Size sceneSize = scenes.get(0).size;
        Size size = new Size(sceneSize.width(), scenes.size() * sceneSize.height());
        Path file = directory.resolve(name + ".mp4");
        VideoWriter.write(file, size, 25, sink -> {
            for (int frameIndex = 0; frameIndex < frameCount; frameIndex++) {
                ByteBuffer bgr = ByteBuffer.allocate(3 * size.area());
                for (SyntheticMotionVideo scene : scenes) {
                    for (byte gray : scene.renderGray(frameIndex).pixels()) {
                        bgr.put(gray).put(gray).put(gray);
                    }
                }
                sink.accept(new Frame(size, bgr.array()));
            }
        });
        return Video.open(name, file, new Cache(directory));
    }

    private static byte sampleTexture(double x, double y) {
        double sum = 0;
        for (int wave = 0; wave < WAVES.length; wave += 3) {
            sum += Math.sin(WAVES[wave] * x + WAVES[wave + 1] * y + 10 * WAVES[wave + 2]);
        }
        return (byte) Math.round(128 + 10 * sum);
    }
}
