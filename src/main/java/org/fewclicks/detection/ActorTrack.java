package org.fewclicks.detection;

import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/**
 * One actor throughout a shot.
 *
 * @param parts one per chunk, in order
 * @param tube has a box on every frame of the source video from its first to its last
 */
record ActorTrack(List<ChunkTracklet> parts, Tube tube) {
    static ActorTrack of(List<ChunkTracklet> parts) {
        Tube.Builder builder = new Tube.Builder();
        for (ChunkTracklet part : parts) {
            Tube tube = part.toVideoCoordinates().tube();
            IntStream.range(0, tube.length()).forEach(i -> builder.add(tube.frame(i), tube.box(i)));
        }
        Tube sparse = builder.build();
        return new ActorTrack(parts, sparse.interpolate(sparse.first(), sparse.last()));
    }

    FrameInterval getFrames() {
        return FrameInterval.of(tube);
    }

    /** Of the source video. */
    double getFrameRate() {
        return parts.getFirst().chunk().source().frameRate();
    }

    /** Of the source video. */
    Size getFrameSize() {
        return parts.getFirst().chunk().getSourceVideo().size();
    }

    /** The mean detection score of its parts. */
    double getScore() {
        return parts.stream()
                .mapToDouble(part -> part.tracklet().score())
                .average()
                .orElseThrow();
    }

    List<TrackWindow> listWindows() {
        return parts.stream().flatMap(part -> part.listWindows().stream()).toList();
    }
}
