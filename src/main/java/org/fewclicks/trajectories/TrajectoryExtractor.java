package org.fewclicks.trajectories;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import org.fewclicks.base.Parallel;
import org.fewclicks.flow.CameraMotion;
import org.fewclicks.flow.ChangeDetector;
import org.fewclicks.flow.FlowField;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.FrameReader;
import org.fewclicks.video.Video;
import org.jspecify.annotations.Nullable;

/** One pass through a video's frames. Flow is computed in batches, on the cores that are idle. */
final class TrajectoryExtractor {
    private static final int BATCH_PIXEL_COUNT = 4 << 20;

    /** @param small {@code gray} at the size of the flow */
    private record Keyframe(int index, GrayImage gray, GrayImage small) {}

    /** Two successive frames on which flow is computed. */
    private record Interval(Keyframe from, Keyframe to) {
        int getStepCount() {
            return to.index - from.index;
        }
    }

    /** The displacement per frame, before and after camera compensation. */
    private record Motion(FlowField full, FlowField residual) {}

    private final TrajectorySettings settings;
    private final Video video;
    private final ObjIntConsumer<FlowField> flowListener;
    private final Size size;
    private final Size flowSize;
    private final FlowField zeroFlow;
    private final ChangeDetector changeDetector;
    private final List<DensePointTracker> trackers = new ArrayList<>();
    private final List<Interval> pendingIntervals = new ArrayList<>();
    private final List<Trajectory> trajectories = new ArrayList<>();
    private final List<FramePoint> centers = new ArrayList<>();
    private @Nullable Keyframe previous;
    private final NavigableSet<Integer> changedFrames = new TreeSet<>();

    /** @param flowListener receives each camera-compensated flow field, and the number of frames that have it */
    TrajectoryExtractor(Video video, TrajectorySettings settings, ObjIntConsumer<FlowField> flowListener) {
        this.settings = settings;
        this.video = video;
        this.flowListener = flowListener;
        size = scaleSize(video.size(), 1 / settings.computePixelScale(video.size()));
        flowSize = scaleSize(size, 1.0 / settings.flowShrink());
        zeroFlow = FlowField.createZero(flowSize);
        changeDetector = new ChangeDetector(settings.minChange());
        for (int scale = 0; scale < settings.scales(); scale++) {
            double factor = Math.pow(2, -scale / 2.0);
            Size scaled = scaleSize(size, factor);
            if (Math.min(scaled.width(), scaled.height()) >= CellHistograms.PATCH_SIZE) {
                trackers.add(new DensePointTracker(settings, scaled, scaleSize(flowSize, factor), video.size()));
            }
        }
    }

    TrajectorySet extractTrajectories(FrameReader frames) {
        frames.read(
                size, index -> index % settings.flowStride() == 0 || index == video.frameCount() - 1, this::addFrame);
        processIntervals(pendingIntervals);
        return new TrajectorySet(List.copyOf(trajectories), List.copyOf(centers));
    }

    private void addFrame(Frame frame, int frameIndex) {
        GrayImage gray = GrayImage.of(frame);
        Keyframe keyframe = new Keyframe(frameIndex, gray, gray.resize(flowSize));
        if (changeDetector.hasChanged(gray)) {
            changedFrames.add(frameIndex);
        }
        if (previous != null) {
            pendingIntervals.add(new Interval(previous, keyframe));
        }
        previous = keyframe;
        int batchSize = Math.max(2, BATCH_PIXEL_COUNT / size.area());
        if (pendingIntervals.size() >= batchSize
                && pendingIntervals.get(batchSize - 1).to.index + settings.steps() + getChangeMargin() <= frameIndex) {
            processIntervals(pendingIntervals.subList(0, batchSize));
        }
    }

    /** In frames. It covers the trajectories that span a change, and a slow onset that precedes its detection. */
    private int getChangeMargin() {
        return 2 * settings.steps();
    }

    /** Whole trajectory lengths are skipped, so that points are seeded on the same frames as without skipping. */
    private boolean isStill(Interval interval) {
        int cycleStart = interval.from.index - interval.from.index % settings.steps();
        return changedFrames
                .subSet(cycleStart - getChangeMargin() + 1, cycleStart + settings.steps() + getChangeMargin())
                .isEmpty();
    }

    /** Clears {@code batch}. */
    private void processIntervals(List<Interval> batch) {
        List<Optional<Motion>> motions = Parallel.map(
                batch, interval -> isStill(interval) ? Optional.empty() : Optional.of(estimateMotion(interval)));
        for (int i = 0; i < batch.size(); i++) {
            Interval interval = batch.get(i);
            Optional<Motion> motion = motions.get(i);
            motion.ifPresentOrElse(
                    present -> advanceTrackers(interval, present),
                    () -> trackers.forEach(DensePointTracker::discardTrajectories));
            flowListener.accept(motion.map(Motion::residual).orElse(zeroFlow), interval.getStepCount());
        }
        batch.clear();
    }

    private Motion estimateMotion(Interval interval) {
        FlowField full = settings.flow().computeFlow(interval.from.small, interval.to.small);
        FlowField residual = CameraMotion.compensate(
                settings.flow(), full, interval.from.small, settings.cameraTolerance() / settings.flowShrink());
        float factor = 1f / interval.getStepCount();
        return new Motion(full.multiply(factor), residual.multiply(factor));
    }

    private void advanceTrackers(Interval interval, Motion motion) {
        DenseTrajectories.computeCenterOfMass(motion.residual, video.size()).ifPresent(center -> {
            for (int frame = interval.from.index; frame < interval.to.index; frame++) {
                centers.add(new FramePoint(frame, center));
            }
        });
        for (DensePointTracker tracker : trackers) {
            tracker.advance(
                    interval.from.index,
                    interval.getStepCount(),
                    interval.from.gray,
                    motion.full,
                    motion.residual,
                    trajectories::add);
        }
    }

    private static Size scaleSize(Size size, double factor) {
        return new Size((int) Math.round(size.width() * factor), (int) Math.round(size.height() * factor));
    }
}
