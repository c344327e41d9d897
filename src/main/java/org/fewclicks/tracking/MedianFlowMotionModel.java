package org.fewclicks.tracking;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.trajectories.Trajectory;

/** Translates a box by the median displacement of the trajectories inside it. */
final class MedianFlowMotionModel {
    /** For each frame, the trajectories that have a step from it to the next frame. */
    private final List<List<Trajectory>> trajectoriesByFrame;

    MedianFlowMotionModel(List<Trajectory> trajectories, int frameCount) {
        trajectoriesByFrame = Stream.<List<Trajectory>>generate(ArrayList::new)
                .limit(frameCount)
                .toList();
        for (Trajectory trajectory : trajectories) {
            for (int step = 0; step < trajectory.getStepCount(); step++) {
                trajectoriesByFrame.get(trajectory.start() + step).add(trajectory);
            }
        }
    }

    /** The position of {@code box} on frame {@code frame + direction}, where {@code direction} is 1 or -1. */
    Box propagateBox(Box box, int frame, int direction) {
        DoubleArrayList xDisplacements = new DoubleArrayList();
        DoubleArrayList yDisplacements = new DoubleArrayList();
        for (Trajectory trajectory : trajectoriesByFrame.get(Math.min(frame, frame + direction))) {
            int step = frame - trajectory.start();
            if (box.contains(new Point(trajectory.x(step), trajectory.y(step)))) {
                xDisplacements.add(trajectory.x(step + direction) - trajectory.x(step));
                yDisplacements.add(trajectory.y(step + direction) - trajectory.y(step));
            }
        }
        if (xDisplacements.isEmpty()) {
            return box;
        }
        double dx = new Median().evaluate(xDisplacements.toDoubleArray());
        double dy = new Median().evaluate(yDisplacements.toDoubleArray());
        return new Box(box.x1() + dx, box.y1() + dy, box.x2() + dx, box.y2() + dy);
    }
}
