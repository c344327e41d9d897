package org.fewclicks.tracking;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Frame;
import org.fewclicks.video.FrameReader;
import org.fewclicks.video.VideoChunk;
import org.jspecify.annotations.Nullable;

/**
 * Restores the identities of two actors who meet and part. Linking by overlap cannot tell a crossing from a rebound, so
 * the two paths exchange their remainders where that continues their colors and velocities better.
 */
final class CrossingResolver {
    /** The IoU from which two boxes may have been confused. */
    private static final double MIN_ENCOUNTER_IOU = 0.15;

    /** The cost of a change of velocity by one box side per second, in units of Hellinger distance. */
    private static final double VELOCITY_WEIGHT = 0.08;

    /** An exchange must lower the cost by this much. */
    private static final double MIN_GAIN = 0.1;

    /** Colors are sampled on the frames whose index is a multiple of this. */
    private static final int FRAME_STRIDE = 3;

    private static final int SAMPLES_PER_SIDE = 12;
    private static final int LEVELS_PER_CHANNEL = 4;
    private static final int COLOR_BIN_COUNT = LEVELS_PER_CHANNEL * LEVELS_PER_CHANNEL * LEVELS_PER_CHANNEL;

    /** @param closestFrame where the two boxes overlap most */
    private record Encounter(FrameInterval frames, int closestFrame) {}

    private final VideoChunk chunk;
    private final FrameReader reader;
    private final int span;
    private @Nullable NavigableMap<Integer, Frame> frames;

    CrossingResolver(VideoChunk chunk, FrameReader reader) {
        this.chunk = chunk;
        this.reader = reader;
        span = chunk.toFrameCount(GapLinker.VELOCITY_SECONDS);
    }

    /** Returns {@code paths} in the same order, with the remainders exchanged. */
    List<List<FrameDetection>> resolveCrossings(List<List<FrameDetection>> paths) {
        List<List<FrameDetection>> resolved = new ArrayList<>(paths);
        for (int i = 0; i < resolved.size(); i++) {
            for (int j = i + 1; j < resolved.size(); j++) {
                for (Encounter encounter : findEncounters(toTube(resolved.get(i)), toTube(resolved.get(j)))) {
                    List<FrameDetection> first = resolved.get(i);
                    List<FrameDetection> second = resolved.get(j);
                    if (isConfused(toTube(first), toTube(second), encounter.frames)) {
                        resolved.set(i, splicePaths(first, second, encounter.closestFrame));
                        resolved.set(j, splicePaths(second, first, encounter.closestFrame));
                    }
                }
            }
        }
        return resolved;
    }

    static Tube toTube(List<FrameDetection> path) {
        Tube.Builder tube = new Tube.Builder();
        path.forEach(detection -> tube.add(detection.frame(), detection.box()));
        return tube.build();
    }

    /** The intervals in which the tubes overlap, and before and after which both exist apart. */
    private List<Encounter> findEncounters(Tube first, Tube second) {
        List<Encounter> encounters = new ArrayList<>();
        int from = Math.max(first.first(), second.first());
        int to = Math.min(first.last(), second.last());
        IntToDoubleFunction iou = frame -> first.interpolateBox(frame).iou(second.interpolateBox(frame));
        for (int frame = from; frame <= to; frame++) {
            int start = frame;
            int closestFrame = frame;
            for (; frame <= to && iou.applyAsDouble(frame) > 0; frame++) {
                closestFrame = iou.applyAsDouble(frame) > iou.applyAsDouble(closestFrame) ? frame : closestFrame;
            }
            if (start > from && frame <= to && iou.applyAsDouble(closestFrame) >= MIN_ENCOUNTER_IOU) {
                encounters.add(new Encounter(new FrameInterval(start, frame - 1), closestFrame));
            }
        }
        return encounters;
    }

    private boolean isConfused(Tube first, Tube second, FrameInterval encounter) {
        return computeCost(first, second, encounter) + computeCost(second, first, encounter) + MIN_GAIN
                < computeCost(first, first, encounter) + computeCost(second, second, encounter);
    }

    /** The cost of continuing {@code before} with {@code after} beyond {@code encounter}. */
    private double computeCost(Tube before, Tube after, FrameInterval encounter) {
        int lastBefore = encounter.first() - 1;
        int firstAfter = encounter.last() + 1;
        double velocityChange = GapLinker.computeVelocity(before, lastBefore - span, lastBefore)
                .distanceTo(GapLinker.computeVelocity(after, firstAfter, firstAfter + span));
        double side = Math.sqrt(before.interpolateBox(lastBefore).area());
        double colorDistance = MathArrays.distance(
                computeColors(before, lastBefore - span, lastBefore),
                computeColors(after, firstAfter, firstAfter + span));
        return colorDistance / Math.sqrt(2) + VELOCITY_WEIGHT * velocityChange * chunk.getFrameRate() / side;
    }

    /** The square roots of the color histograms of the upper and the lower half of the boxes' central column. */
    private double[] computeColors(Tube tube, int fromFrame, int toFrame) {
        double[] histogram = new double[2 * COLOR_BIN_COUNT];
        getFrames()
                .subMap(Math.max(fromFrame, tube.first()), true, Math.min(toFrame, tube.last()), true)
                .forEach((index, frame) -> {
                    Box box = tube.interpolateBox(index).clampToFrame(frame.size());
                    for (int row = 0; row < SAMPLES_PER_SIDE; row++) {
                        for (int column = 0; column < SAMPLES_PER_SIDE; column++) {
                            int x = (int) (box.x1() + box.width() * (0.25 + 0.5 * column / SAMPLES_PER_SIDE));
                            int y = (int) (box.y1() + box.height() * (row + 0.5) / SAMPLES_PER_SIDE);
                            int bin = 2 * row / SAMPLES_PER_SIDE;
                            for (int channel = 0; channel < 3; channel++) {
                                bin = bin * LEVELS_PER_CHANNEL
                                        + (frame.bgr()[3 * (y * frame.size().width() + x) + channel] & 0xff)
                                                * LEVELS_PER_CHANNEL
                                                / 256;
                            }
                            histogram[bin]++;
                        }
                    }
                });
        double total = Math.max(1, StatUtils.sum(histogram));
        return Arrays.stream(histogram).map(count -> Math.sqrt(count / total)).toArray();
    }

    /** Most chunks have no encounter, and need no frames. */
    private NavigableMap<Integer, Frame> getFrames() {
        if (frames == null) {
            NavigableMap<Integer, Frame> sampled = new TreeMap<>();
            reader.read(
                    chunk.video().size(),
                    index -> index % FRAME_STRIDE == 0,
                    (frame, index) -> sampled.put(index, frame));
            frames = sampled;
        }
        return frames;
    }

    private static List<FrameDetection> splicePaths(
            List<FrameDetection> head, List<FrameDetection> tail, int lastHeadFrame) {
        return Stream.concat(
                        head.stream().filter(detection -> detection.frame() <= lastHeadFrame),
                        tail.stream().filter(detection -> detection.frame() > lastHeadFrame))
                .toList();
    }
}
