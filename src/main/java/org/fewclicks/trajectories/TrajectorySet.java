package org.fewclicks.trajectories;

import java.util.List;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;

/**
 * The camera-compensated motion of one video.
 *
 * @param centers the center of mass of independent motion, on each frame that has any (Mettes and Snoek, Equation 8)
 */
public record TrajectorySet(List<Trajectory> trajectories, List<FramePoint> centers) {
    public static final Codec<List<FramePoint>> CENTERS_CODEC = new Codec<FramePoint>(
                    (out, center) -> out.putInt(center.frame())
                            .putDouble(center.point().x())
                            .putDouble(center.point().y()),
                    in -> new FramePoint(in.getInt(), new Point(in.getDouble(), in.getDouble())))
            .toListCodec();

    static final Codec<TrajectorySet> CODEC = new Codec<>(
            (out, motion) ->
                    out.put(TrajectoryCodec.CODEC, motion.trajectories()).put(CENTERS_CODEC, motion.centers()),
            in -> new TrajectorySet(in.get(TrajectoryCodec.CODEC), in.get(CENTERS_CODEC)));
}
