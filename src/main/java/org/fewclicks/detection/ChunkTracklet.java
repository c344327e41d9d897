package org.fewclicks.detection;

import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.VideoChunk;

/** A tracklet in the coordinates of its chunk, with the intervals from which features are extracted. */
record ChunkTracklet(VideoChunk chunk, Tracklet tracklet) {
    /** The approximate length of a window. */
    private static final double WINDOW_SECONDS = 1.2;

    /** A window's features cover this much more on each side. */
    private static final double WINDOW_MARGIN_SECONDS = 0.3;

    /** A moment's features cover this time on each side of its frame. */
    private static final double MOMENT_RADIUS_SECONDS = 0.07;

    Tracklet toVideoCoordinates() {
        return new Tracklet(chunk.toVideoCoordinates(tracklet.tube()), tracklet.score());
    }

    /** Its partition into windows of equal length. */
    List<TrackWindow> listWindows() {
        Tube tube = tracklet.tube();
        int windowCount = Math.max(1, Math.round((float) tube.length() / chunk.toFrameCount(WINDOW_SECONDS)));
        int margin = chunk.toFrameCount(WINDOW_MARGIN_SECONDS);
        return IntStream.range(0, windowCount)
                .mapToObj(index -> {
                    int first = tube.first() + tube.length() * index / windowCount;
                    int last = tube.first() + tube.length() * (index + 1) / windowCount - 1;
                    return new TrackWindow(
                            chunk,
                            chunk.toVideoFrames(new FrameInterval(first, last)),
                            tracklet.slice(first - margin, last + margin));
                })
                .toList();
    }

    /** The chunk's sampled frames on this tracklet, or else its middle frame. */
    List<Integer> listMomentFrames() {
        FrameInterval frames = FrameInterval.of(tracklet.tube());
        List<Integer> samples = ChunkContext.listSampleFrames(chunk).stream()
                .filter(frames::contains)
                .toList();
        return samples.isEmpty() ? List.of(frames.getMiddleFrame()) : samples;
    }

    /** A short slice around each of {@link #listMomentFrames}. */
    List<Tracklet> listMomentSlices() {
        int radius = chunk.toFrameCount(MOMENT_RADIUS_SECONDS);
        return listMomentFrames().stream()
                .map(frame -> tracklet.slice(frame - radius, frame + radius))
                .toList();
    }
}
