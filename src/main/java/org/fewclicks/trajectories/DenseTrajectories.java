package org.fewclicks.trajectories;

import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.flow.FlowField;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.FrameReader;
import org.fewclicks.video.Video;

/**
 * Improved dense trajectories (Wang and Schmid, ICCV 2013). Unlike theirs, flow is computed once and resized for each
 * scale, no person detector guards the homography, and descriptors are stored as bytes.
 */
public record DenseTrajectories(TrajectorySettings settings, Cache cache) {

    public CacheKey computeKey(Video video) {
        return CacheKey.of(DenseTrajectories.class, settings, video.key());
    }

    public TrajectorySet load(Video video) {
        return load(video, () -> extract(video, settings));
    }

    /** Calls {@code extractor} if the cache lacks the trajectories of {@code video}. */
    public TrajectorySet load(Video video, Supplier<TrajectorySet> extractor) {
        return cache.get("trajectories", computeKey(video), TrajectorySet.CODEC, extractor);
    }

    /** Computes the trajectories without the cache. */
    public static TrajectorySet extract(Video video, TrajectorySettings settings) {
        return extract(video, FrameReader.of(video), settings, (_, _) -> {});
    }

    /** Computes the trajectories of frames that may be in memory, and shares their flow.
     *
     * @param frames those of {@code video}
     * @param flowListener receives each camera-compensated flow field, and the number of frames that have it
     */
    public static TrajectorySet extract(
            Video video, FrameReader frames, TrajectorySettings settings, ObjIntConsumer<FlowField> flowListener) {
        return new TrajectoryExtractor(video, settings, flowListener).extractTrajectories(frames);
    }

    /** Equation 8, with the squared residual flow as the mass, which suppresses low-amplitude noise. */
    static Optional<Point> computeCenterOfMass(FlowField residualFlow, Size video) {
        int width = residualFlow.size().width();
        double total = 0;
        double sumX = 0;
        double sumY = 0;
        for (int y = 0; y < residualFlow.size().height(); y++) {
            float row = 0;
            float rowX = 0;
            for (int x = 0, index = y * width; x < width; x++, index++) {
                float mass = residualFlow.u()[index] * residualFlow.u()[index]
                        + residualFlow.v()[index] * residualFlow.v()[index];
                row += mass;
                rowX += mass * (x + 0.5f);
            }
            total += row;
            sumX += rowX;
            sumY += row * (y + 0.5);
        }
        return total > 0
                ? Optional.of(new Point(
                        sumX / total * video.width() / width,
                        sumY / total * video.height() / residualFlow.size().height()))
                : Optional.empty();
    }
}
