package org.fewclicks.trajectories;

import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.flow.OpticalFlow;
import org.fewclicks.geometry.Size;

/**
 * The settings of trajectory extraction. Lengths are in pixels of the processed frames.
 *
 * @param resolution larger frames are downscaled until their shorter side has this length
 * @param flowShrink further downscaling factor for optical flow, 1 to 4
 * @param cameraTolerance RANSAC inlier threshold of the camera's homography
 * @param scales maximum number of pyramid levels, a factor √2 apart
 * @param spacing grid spacing of the tracked points
 * @param steps trajectory length in frames, a multiple of 3
 * @param block grid spacing of the histogram cells
 * @param minSpread a trajectory is discarded as static if its standard deviation is below this on both axes
 * @param minStep a trajectory is discarded as camera motion if no compensated step is longer than this
 * @param minContrast a trajectory is discarded as noise if its {@link Trajectory#contrast()} is below this
 * @param flowStride flow is computed over this many frames, 1 to 4, and divided equally among them
 * @param minChange frames are skipped while no part of them changes by this many levels; 0 skips none
 */
public record TrajectorySettings(
        @ExternalName("resolution") int resolution,
        @ExternalName("flow") OpticalFlow flow,
        @ExternalName("flow-shrink") int flowShrink,
        @ExternalName("camera-tolerance") double cameraTolerance,
        @ExternalName("scales") int scales,
        @ExternalName("spacing") int spacing,
        @ExternalName("steps") int steps,
        @ExternalName("block") int block,
        @ExternalName("least-spread") double minSpread,
        @ExternalName("least-step") double minStep,
        @ExternalName("least-contrast") double minContrast,

        @ExternalName(value = "flow-stride", omitFromHashAt = "1")
        int flowStride,

        @ExternalName(value = "least-change", omitFromHashAt = "0")
        double minChange) {
    private static final int MAX_RESOLUTION = 4320;

    public TrajectorySettings {
        Preconditions.checkRange("resolution", resolution, 64, MAX_RESOLUTION);
        Preconditions.checkRange("flow-shrink", flowShrink, 1, 4);
        Preconditions.checkRange("camera-tolerance", cameraTolerance, 0.01, 10);
        Preconditions.checkRange("least-contrast", minContrast, 0, 100);
        Preconditions.checkRange("flow-stride", flowStride, 1, 4);
        Preconditions.checkRange("least-change", minChange, 0, 255);
        Preconditions.checkRange("scales", scales, 1, 8);
        Preconditions.checkRange("spacing", spacing, 2, 32);
        Preconditions.checkRange("steps", steps, Descriptor.CELLS_IN_TIME, 60);
        Preconditions.checkRange("least-spread", minSpread, 0, 50);
        Preconditions.checkRange("least-step", minStep, 0, 20);
        if (steps % Descriptor.CELLS_IN_TIME != 0) {
            throw new BadInputException("steps must be a multiple of " + Descriptor.CELLS_IN_TIME + ", not " + steps);
        }
        if (Integer.bitCount(block) != 1 || block < flowShrink || block > CellHistograms.CELL_SIZE) {
            throw new BadInputException(
                    "block must be 1, 2, 4, 8 or 16, and at least flow-shrink (" + flowShrink + "), not " + block);
        }
    }

    public TrajectorySettings withResolution(int shorterSide) {
        return new TrajectorySettings(
                shorterSide,
                flow,
                flowShrink,
                cameraTolerance,
                scales,
                spacing,
                steps,
                block,
                minSpread,
                minStep,
                minContrast,
                flowStride,
                minChange);
    }

    public TrajectorySettings withShortcuts(OpticalFlow newFlow, int newFlowStride, double newMinChange) {
        return new TrajectorySettings(
                resolution,
                newFlow,
                flowShrink,
                cameraTolerance,
                scales,
                spacing,
                steps,
                block,
                minSpread,
                minStep,
                minContrast,
                newFlowStride,
                newMinChange);
    }

    /** A copy without the detector's shortcuts, which cost proposal mining accuracy. */
    public TrajectorySettings withoutShortcuts() {
        return withShortcuts(flow == OpticalFlow.FAST_DIS ? OpticalFlow.DIS : flow, 1, 0);
    }

    /** Video pixels per pixel of the processed frames. Below 1 for frames too small for optical flow. */
    public double computePixelScale(Size video) {
        int side = Math.min(video.width(), video.height());
        return (double) side / Math.max(Math.min(side, resolution), OpticalFlow.MIN_FRAME_SIDE * flowShrink);
    }

    public static TrajectorySettings of(Preset preset) {
        return switch (preset) {
            case DEFAULT -> new TrajectorySettings(240, OpticalFlow.DIS, 2, 0.3, 1, 5, 6, 4, 0, 0.3, 2, 1, 0);
            case PAPER ->
                new TrajectorySettings(
                        MAX_RESOLUTION, OpticalFlow.FARNEBACK, 1, 1, 8, 5, 15, 1, Math.sqrt(3), 1, 0, 1, 0);
        };
    }
}
