package org.fewclicks.trajectories;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.fewclicks.flow.FlowField;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.VectorOps;

/** Samples points densely at one scale and follows them through the flow (Wang and Schmid 2013). */
final class DensePointTracker {
    /** A new point's corner strength must exceed this fraction of the frame's maximum. */
    private static final float MIN_CORNER_FRACTION = 0.001f;

    /** Added to the flow noise estimate, in pixels per frame. */
    private static final float MIN_NOISE = 0.03f;

    private static final int NOISE_SAMPLES = 509;

    private final TrajectorySettings settings;
    private final Size size;
    private final Size flowSize;
    private final Size videoSize;
    private final CellHistograms histograms;
    private final Deque<ActiveTrajectory> pool = new ArrayDeque<>();
    private List<ActiveTrajectory> tracks = new ArrayList<>();

    DensePointTracker(TrajectorySettings settings, Size size, Size flowSize, Size videoSize) {
        this.settings = settings;
        this.size = size;
        this.flowSize = flowSize;
        this.videoSize = videoSize;
        histograms = new CellHistograms(size, flowSize, settings.block());
    }

    /** Advances all trajectories by {@code stepCount} frames, each with the same full and camera-compensated flow. */
    void advance(
            int frame,
            int stepCount,
            GrayImage gray,
            FlowField fullFlow,
            FlowField residualFlow,
            Consumer<Trajectory> finished) {
        GrayImage scaled = gray.resize(size);
        FlowField scaledFull = fullFlow.resize(flowSize);
        FlowField scaledResidual = residualFlow.resize(flowSize);
        samplePoints(frame, scaled);
        histograms.compute(scaled, scaledResidual);
        float noise = (float) size.width() / flowSize.width() * estimateNoise(scaledResidual) + MIN_NOISE;
        for (int step = 0; step < stepCount; step++) {
            trackPoints(scaledFull, scaledResidual, noise, step == 0, finished);
        }
    }

    void discardTrajectories() {
        pool.addAll(tracks);
        tracks.clear();
    }

    private void trackPoints(
            FlowField fullFlow,
            FlowField residualFlow,
            float noise,
            boolean hasNewHistograms,
            Consumer<Trajectory> finished) {
        float scaleX = (float) size.width() / flowSize.width();
        float scaleY = (float) size.height() / flowSize.height();

        List<ActiveTrajectory> remaining = new ArrayList<>(tracks.size());
        for (ActiveTrajectory track : tracks) {
            float x = track.x() / scaleX;
            float y = track.y() / scaleY;
            if (hasNewHistograms || track.startsTemporalCell()) {
                track.addHistograms(histograms);
            }
            track.advance(
                    scaleX * fullFlow.sample(fullFlow.u(), x, y),
                    scaleY * fullFlow.sample(fullFlow.v(), x, y),
                    scaleX * residualFlow.sample(residualFlow.u(), x, y),
                    scaleY * residualFlow.sample(residualFlow.v(), x, y),
                    noise);
            boolean inside = track.x() > 0 && track.x() < size.width() && track.y() > 0 && track.y() < size.height();
            if (inside && !track.isComplete()) {
                remaining.add(track);
                continue;
            }
            if (inside && track.hasIndependentMotion(settings)) {
                finished.accept(track.finish(
                        (float) videoSize.width() / size.width(), (float) videoSize.height() / size.height()));
            }
            pool.push(track);
        }
        tracks = remaining;
    }

    /** Estimates flow noise as the 33rd percentile of the residual magnitude, as an actor may fill half the frame. */
    private static float estimateNoise(FlowField residualFlow) {
        float[] squares = new float[NOISE_SAMPLES];
        for (int i = 0; i < squares.length; i++) {
            int index = (int) ((long) i * residualFlow.u().length / squares.length);
            squares[i] = residualFlow.u()[index] * residualFlow.u()[index]
                    + residualFlow.v()[index] * residualFlow.v()[index];
        }
        Arrays.sort(squares);
        return (float) Math.sqrt(squares[squares.length / 3]);
    }

    /** Starts a trajectory in each textured grid cell that contains none. */
    private void samplePoints(int frame, GrayImage gray) {
        int spacing = settings.spacing();
        int columns = size.width() / spacing;
        int rows = size.height() / spacing;
        boolean[] occupied = new boolean[(columns + 1) * (rows + 1)];
        for (ActiveTrajectory track : tracks) {
            occupied[(int) track.y() / spacing * (columns + 1) + (int) track.x() / spacing] = true;
        }
        float[] strength = gray.computeCornerResponse();
        float maxStrength = VectorOps.max(strength);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int x = column * spacing + spacing / 2;
                int y = row * spacing + spacing / 2;
                if (!occupied[row * (columns + 1) + column]
                        && strength[y * size.width() + x] > MIN_CORNER_FRACTION * maxStrength) {
                    ActiveTrajectory track = pool.isEmpty() ? new ActiveTrajectory(settings.steps()) : pool.pop();
                    tracks.add(track.startAt(frame, x + 0.5f, y + 0.5f));
                }
            }
        }
    }
}
