package org.fewclicks.features;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.trajectories.TrajectorySettings;

/**
 * The density of trajectories in the top, middle and bottom third of a tube, by direction and speed. Unlike a Fisher
 * vector, it is short, and its norm grows with the amount of motion. Invariant to a horizontal flip.
 */
public final class MotionHistogramFeatures implements TubeFeatureExtractor {
    private static final int BAND_COUNT = 3;

    /** From upward to downward. */
    private static final int DIRECTION_COUNT = 3;

    private static final int SPEED_COUNT = 4;
    public static final int DIMENSION = BAND_COUNT * DIRECTION_COUNT * SPEED_COUNT;

    /** The center of the first speed bin, in box sides per second. Each further bin is this factor faster. */
    private static final double MIN_SPEED = 0.15;

    private static final double SPEED_FACTOR = 3;

    /** Added to each side of a box, as a fraction of its size, because limbs reach beyond it. */
    private static final double MARGIN = 0.1;

    @Override
    public int getDimension() {
        return DIMENSION;
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(MotionHistogramFeatures.class);
    }

    @Override
    public float[][] extractFeatures(ChunkContext chunk, List<Tracklet> tracklets) {
        NavigableMap<Integer, List<Trajectory>> trajectoriesByStart = chunk.getSalientTrajectories().stream()
                .collect(Collectors.groupingBy(Trajectory::start, TreeMap::new, Collectors.toList()));
        return tracklets.stream()
                .map(tracklet -> computeVector(chunk, tracklet.tube(), trajectoriesByStart))
                .toArray(float[][]::new);
    }

    /** A trajectory counts on each of its frames. Most start in phase, so their midpoints would fall on few frames. */
    private static float[] computeVector(
            ChunkContext chunk, Tube tube, NavigableMap<Integer, List<Trajectory>> trajectoriesByStart) {
        TrajectorySettings settings = chunk.getTrajectorySettings();
        double spacing =
                settings.spacing() * settings.computePixelScale(chunk.getVideo().size());
        float[] histogram = new float[DIMENSION];
        for (int i = 0; i < tube.length(); i++) {
            Box box = tube.box(i);
            // The trajectories that would end after the shot are missing.
            FrameInterval shot = chunk.getChunk().shots().findShot(tube.frame(i));
            int frame = Math.max(shot.first(), Math.min(tube.frame(i), shot.last() - settings.steps()));
            double weight = spacing * spacing / (box.area() * tube.length());
            for (List<Trajectory> trajectories : trajectoriesByStart
                    .subMap(frame - settings.steps() + 1, frame + 1)
                    .values()) {
                for (Trajectory trajectory : trajectories) {
                    addVote(
                            histogram,
                            trajectory,
                            frame - trajectory.start(),
                            box,
                            chunk.getChunk().getFrameRate(),
                            weight);
                }
            }
        }
        VectorOps.rootNormalize(
                histogram, 0, DIMENSION, Math.min(1, VectorOps.computeL1Norm(histogram, 0, DIMENSION) / 2));
        return histogram;
    }

    private static void addVote(
            float[] histogram, Trajectory trajectory, int step, Box box, double frameRate, double weight) {
        int stepCount = trajectory.getStepCount();
        double x = (trajectory.x(step) - box.x1()) / box.width();
        double y = (trajectory.y(step) - box.y1()) / box.height();
        if (Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) > 0.5 + MARGIN) {
            return;
        }
        double dx = trajectory.x(stepCount) - trajectory.x(0);
        double dy = trajectory.y(stepCount) - trajectory.y(0);
        double length = Math.max(1e-3, Math.sqrt(dx * dx + dy * dy));
        int band = Math.clamp((int) (y * BAND_COUNT), 0, BAND_COUNT - 1);
        int direction = (int) Math.round((dy / length + 1) / 2 * (DIRECTION_COUNT - 1));
        double speed = length / Math.sqrt(box.area()) * frameRate / stepCount;
        double position = Math.clamp(Math.log(speed / MIN_SPEED) / Math.log(SPEED_FACTOR), 0, SPEED_COUNT - 1);
        int lowerBin = Math.min(SPEED_COUNT - 2, (int) position);
        int offset = (band * DIRECTION_COUNT + direction) * SPEED_COUNT + lowerBin;
        histogram[offset] += (float) (weight * (1 - (position - lowerBin)));
        histogram[offset + 1] += (float) (weight * (position - lowerBin));
    }
}
