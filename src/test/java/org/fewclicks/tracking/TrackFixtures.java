package org.fewclicks.tracking;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.Shots;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/** Synthetic chunks, boxes and trajectories. Their videos have no file, and cannot be decoded. */
public final class TrackFixtures {
    public static final Size SIZE = new Size(200, 100);

    private TrackFixtures() {}

    public static Video createVideo(int frameCount) {
        return new Video("clip", Path.of("none"), SIZE, frameCount, CacheKey.of(frameCount));
    }

    public static VideoChunk createChunk(int frameCount) {
        return createChunk(createVideo(frameCount), createVideo(frameCount), 0);
    }

    /** A chunk at 30 frames per second, with a shot boundary at each of {@code cuts}. */
    public static VideoChunk createChunk(Video video, Video source, int startFrame, Integer... cuts) {
        return new VideoChunk(
                video,
                new VideoChunk.Source(source, 30, 1, 1),
                startFrame,
                Shots.of(video.frameCount(), List.of(cuts)),
                startFrame == 0);
    }

    /** 20 pixels wide and 60 high. */
    public static Box createBox(double left) {
        return new Box(left, 20, left + 20, 80);
    }

    /** A stationary tracklet with score 1. */
    public static Tracklet createTracklet(int firstFrame, int lastFrame, double left) {
        return new Tracklet(Tube.still(firstFrame, lastFrame, createBox(left)), 1);
    }

    /** Two horizontal steps of {@code stepX} pixels, at half the frame's height. */
    public static Trajectory createTrajectory(int startFrame, float x, float stepX) {
        return new Trajectory(startFrame, 10, new float[] {x, 50, x + stepX, 50, x + 2 * stepX, 50}, new byte[0]);
    }
}
