package org.fewclicks.video;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.fewclicks.cache.Cache;

/**
 * Finds cuts, fades and dissolves in a stream of thumbnails, of which it holds about two seconds.
 *
 * <p>A cut is a change between two frames that motion does not explain, that is much larger than the changes around it
 * (unlike a fast pan), and that persists (unlike a flash). In a fade or a dissolve, a frame is the average of two
 * unrelated frames before and after it.
 */
public final class ShotDetector {
    /** Frames that differ by fewer levels are not compared further. */
    private static final double MIN_DIFFERENCE = 6;

    private static final double MIN_CUT_DISTANCE = 0.27;

    /** A cut's distance exceeds that of the neighboring frame pairs by this factor. */
    private static final double MIN_CUT_RATIO = 2;

    private static final int NEIGHBOR_COUNT = 3;

    /** A frame that changes by less than this fraction of a candidate cut counts as a repeated one. */
    private static final double REPEATED_FRACTION = 0.1;

    private static final double MAX_FLASH_SECONDS = 0.4;

    /** A change has reverted once the distance falls below this fraction of it. */
    private static final double REVERTED_FRACTION = 0.5;

    /** The half lengths of the gradual transitions that are tested. */
    private static final List<Double> BLEND_RADII_SECONDS = List.of(0.12, 0.25, 0.5, 0.9);

    private static final double MIN_BLEND_DISTANCE = 0.3;

    /** Relative to the difference of the two blended frames. It is 0.5 at a cut, and more under motion. */
    private static final double MAX_BLEND_RESIDUAL = 0.25;

    private final double frameRate;
    private final int windowRadius;
    private final NavigableMap<Integer, Thumbnail> window = new TreeMap<>();
    private final NavigableSet<Integer> startFrames = new TreeSet<>();

    /** The blended frames of the current gradual transition. */
    private final List<Integer> blendedFrames = new ArrayList<>();

    private int frameCount;

    ShotDetector(double frameRate) {
        this.frameRate = frameRate;
        windowRadius = toFrameCount(BLEND_RADII_SECONDS.getLast()) + 1;
    }

    /** The shots of {@code video}, in its own frames. */
    public static Shots detectShots(Video video, Cache cache) {
        List<VideoChunk> chunks = ChunkLayout.findChunks(video, 1, cache)
                .orElseGet(() -> ChunkReader.mapChunks(video, 1, cache, ChunkReader.DecodedChunk::chunk));
        return Shots.of(
                video.frameCount(),
                chunks.stream()
                        .flatMap(chunk -> chunk.shots().intervals().stream()
                                .filter(shot -> shot.first() > 0 || chunk.startsShot())
                                .map(shot -> chunk.toVideoFrame(shot.first())))
                        .filter(frame -> frame > 0)
                        .toList());
    }

    void addFrame(Frame frame) {
        window.put(frameCount, new Thumbnail(AreaResampler.resize(frame, Thumbnail.SIZE)));
        classifyFrame(frameCount - windowRadius);
        window.remove(frameCount - 2 * windowRadius);
        frameCount++;
    }

    /** The first frame of each shot but the first. Until {@link #finish}, it lacks those of about the last second. */
    NavigableSet<Integer> getStartFrames() {
        return startFrames;
    }

    void finish() {
        IntStream.range(frameCount - windowRadius, frameCount).forEach(this::classifyFrame);
        endTransition();
    }

    private void classifyFrame(int frame) {
        if (frame < 1) {
            return;
        }
        if (isCut(frame)) {
            startFrames.add(frame);
        } else if (BLEND_RADII_SECONDS.stream().anyMatch(seconds -> isBlend(frame, toFrameCount(seconds)))) {
            blendedFrames.add(frame);
        } else if (!blendedFrames.isEmpty() && frame - blendedFrames.getLast() > toFrameCount(MAX_FLASH_SECONDS)) {
            endTransition();
        }
    }

    private void endTransition() {
        if (!blendedFrames.isEmpty()) {
            startFrames.add(blendedFrames.get(blendedFrames.size() / 2));
            blendedFrames.clear();
        }
    }

    private boolean isCut(int frame) {
        if (getThumbnail(frame).computeDifference(getThumbnail(frame - 1)) < MIN_DIFFERENCE) {
            return false;
        }
        double distance = computeDistance(frame - 1, frame);
        return distance >= MIN_CUT_DISTANCE
                && IntStream.concat(streamNeighbors(frame, -1), streamNeighbors(frame, 1))
                                .filter(other -> computeDistance(other - 1, other) * MIN_CUT_RATIO > distance)
                                .limit(2)
                                .count()
                        < 2
                && IntStream.rangeClosed(1, toFrameCount(MAX_FLASH_SECONDS))
                        .allMatch(offset -> Math.min(
                                        computeDistance(frame - 1, frame + offset),
                                        computeDistance(frame - 1 - offset, frame))
                                > REVERTED_FRACTION * distance);
    }

    /** The nearest frames in {@code direction} that are no repetition of their predecessor. */
    private IntStream streamNeighbors(int frame, int direction) {
        double minDifference = REPEATED_FRACTION * getThumbnail(frame).computeDifference(getThumbnail(frame - 1));
        return IntStream.rangeClosed(1, toFrameCount(MAX_FLASH_SECONDS))
                .map(offset -> frame + direction * offset)
                .filter(other -> getThumbnail(other).computeDifference(getThumbnail(other - 1)) > minDifference)
                .limit(NEIGHBOR_COUNT);
    }

    private boolean isBlend(int frame, int radius) {
        Thumbnail before = getThumbnail(frame - radius);
        Thumbnail after = getThumbnail(frame + radius);
        double difference = before.computeDifference(after);
        return difference >= 2 * MIN_DIFFERENCE
                && getThumbnail(frame).computeBlendResidual(before, after) <= MAX_BLEND_RESIDUAL * difference
                && before.computeCompensatedDistance(after) >= MIN_BLEND_DISTANCE
                // The decay of a flash is a blend too, but the scene before it is the same.
                && computeDistance(frame - windowRadius, frame + radius) >= MIN_BLEND_DISTANCE;
    }

    private double computeDistance(int frame, int otherFrame) {
        return getThumbnail(frame).computeCompensatedDistance(getThumbnail(otherFrame));
    }

    /** The first and the last frame of the video are repeated beyond its ends. */
    private Thumbnail getThumbnail(int frame) {
        return Objects.requireNonNull(window.get(Math.clamp(frame, 0, window.lastKey())));
    }

    private int toFrameCount(double seconds) {
        return (int) Math.max(1, Math.round(seconds * frameRate));
    }
}
