package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.IntervalIndex;
import org.fewclicks.temporal.Extent;
import org.fewclicks.temporal.ExtentModel;
import org.fewclicks.temporal.MomentSequence;

/** Finds and scores the extents of each class along one track. */
final class TrackScorer {
    /** The frames of a candidate event and its uncalibrated score. */
    record ScoredExtent(FrameInterval frames, double rawScore) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record ClassifiedWindow(FrameInterval frames, float[] probabilities) {}

    private final ActorTrack track;
    private final MomentSequence moments;
    private final IntervalIndex<ClassifiedWindow> windowIndex;
    private final List<FrameInterval> segments = new ArrayList<>();
    private final boolean findsExtents;

    /**
     * @param evidence one for each part of {@code track}
     * @param findsExtents if false, every class is scored on the whole track
     */
    TrackScorer(ActorTrack track, List<TrackletAnalysis<float[]>> evidence, boolean findsExtents) {
        this.track = track;
        this.findsExtents = findsExtents;
        moments = new MomentSequence(
                evidence.stream().flatMap(part -> part.moments().stream()).toList(),
                track.getFrames(),
                track.getFrameRate());
        List<TrackWindow> windows = track.listWindows();
        List<float[]> probabilities =
                evidence.stream().flatMap(part -> part.windowValues().stream()).toList();
        windowIndex = IntervalIndex.of(
                IntStream.range(0, windows.size())
                        .mapToObj(i -> new ClassifiedWindow(windows.get(i).frames(), probabilities.get(i)))
                        .toList(),
                ClassifiedWindow::frames);
        List<Integer> boundaries = TemporalSegmenter.findSegmentBoundaries(probabilities);
        for (int i = 1; i < boundaries.size(); i++) {
            segments.add(new FrameInterval(
                    windows.get(boundaries.get(i - 1)).frames().first(),
                    windows.get(boundaries.get(i) - 1).frames().last()));
        }
    }

    /** A rule that ignores the class's own response is applied within each segment in which the class is constant. */
    List<ScoredExtent> scoreClass(int labelIndex, ExtentModel model) {
        if (!findsExtents) {
            return List.of(new ScoredExtent(track.getFrames(), computeMeanProbability(labelIndex, track.getFrames())));
        }
        IntervalIndex<FrameInterval> segmentIndex =
                IntervalIndex.of(model.rule().usesResponse() ? List.of(track.getFrames()) : segments, frames -> frames);
        List<ScoredExtent> extents = new ArrayList<>();
        for (Extent extent : model.findExtents(moments)) {
            for (FrameInterval segment : segmentIndex.findOverlapping(extent.frames())) {
                FrameInterval frames = segment.intersect(extent.frames());
                double lengthFraction = Math.min(
                        1,
                        frames.getFrameCount()
                                / track.getFrameRate()
                                / model.rule().seconds());
                extents.add(new ScoredExtent(
                        frames, computeMeanProbability(labelIndex, frames) * extent.strength() * lengthFraction));
            }
        }
        return List.copyOf(extents);
    }

    /** The frames of an occlusion between two chunks have no window, and count as 0. */
    private double computeMeanProbability(int labelIndex, FrameInterval frames) {
        return windowIndex.findOverlapping(frames).stream()
                        .mapToDouble(
                                window -> window.probabilities[labelIndex] * window.frames.countCommonFrames(frames))
                        .sum()
                / frames.getFrameCount();
    }
}
