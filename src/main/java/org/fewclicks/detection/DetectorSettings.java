package org.fewclicks.detection;

import java.util.List;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.features.FisherSettings;
import org.fewclicks.flow.OpticalFlow;
import org.fewclicks.tracking.Tracker;
import org.fewclicks.tracking.TrackerSettings;
import org.fewclicks.tracking.ViterbiTracker;
import org.fewclicks.trajectories.TrajectorySettings;
import org.fewclicks.video.ChunkLayout;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;
import org.fewclicks.video.VideoSplitter;

/**
 * How a detector is trained and applied.
 *
 * @param without the component that an ablation disables
 * @param networkSteps the optimizer steps in each of the actor detector's two training rounds
 * @param zoom the factor by which all stages raise their resolution, for small actors; 0 selects it from the labels
 */
public record DetectorSettings(
        @ExternalName("without") Ablation without,
        @ExternalName("network-steps") int networkSteps,
        TrajectorySettings trajectories,
        FisherSettings fisher,
        @ExternalName(value = "zoom", omitFromHashAt = "0") int zoom) {
    static final double DEFAULT_MIN_CHANGE = 6;
    private static final int DEFAULT_FLOW_STRIDE = 2;

    public DetectorSettings(
            Ablation without, int networkSteps, TrajectorySettings trajectories, FisherSettings fisher) {
        this(without, networkSteps, trajectories, fisher, 0);
    }

    public DetectorSettings {
        Preconditions.checkRange("network-steps", networkSteps, 1, 100_000);
        Preconditions.checkRange("zoom", zoom, 0, ZoomSelector.MAX_ZOOM);
    }

    public static DetectorSettings of(Preset preset) {
        TrajectorySettings trajectories = preset == Preset.DEFAULT
                ? TrajectorySettings.of(preset)
                        .withShortcuts(OpticalFlow.FAST_DIS, DEFAULT_FLOW_STRIDE, DEFAULT_MIN_CHANGE)
                : TrajectorySettings.of(preset);
        return new DetectorSettings(Ablation.NOTHING, 1000, trajectories, FisherSettings.of(preset));
    }

    public DetectorSettings withNetworkSteps(int stepCount) {
        return new DetectorSettings(without, stepCount, trajectories, fisher, zoom);
    }

    public DetectorSettings withZoom(int factor) {
        return new DetectorSettings(without, networkSteps, trajectories, fisher, factor);
    }

    /** The zoom that is applied: 1 until one is selected. */
    int getEffectiveZoom() {
        return Math.max(1, zoom);
    }

    List<VideoChunk> splitVideo(Video video, Cache cache) {
        return VideoSplitter.splitVideo(video, getEffectiveZoom(), cache);
    }

    /** For a chunk of {@link #splitVideo}, whose stages are stored in {@code cache}. */
    ChunkContext createContext(VideoChunk chunk, Cache cache) {
        return ChunkContext.of(chunk, getZoomedTrajectories(), cache);
    }

    TrajectorySettings getZoomedTrajectories() {
        return zoom <= 1
                ? trajectories
                : trajectories.withResolution(
                        zoom * Math.min(trajectories.resolution(), ChunkLayout.TARGET_SHORT_SIDE));
    }

    boolean isEnabled(Ablation component) {
        return without != component;
    }

    Tracker createTracker() {
        return new ViterbiTracker(TrackerSettings.DEFAULT);
    }
}
