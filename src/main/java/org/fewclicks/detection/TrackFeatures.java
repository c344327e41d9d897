package org.fewclicks.detection;

import java.util.List;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.temporal.Moment;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/** What the stages that learn from labels read of a video. Implementations are thread-safe. */
interface TrackFeatures {
    List<ActorTrack> getTracks(Video video);

    List<Moment> getMoments(ChunkTracklet part);

    /** One vector for each of {@code windows}, which are all in {@code chunk}. */
    List<BFloat16Vector> getVectors(VideoChunk chunk, List<TrackWindow> windows);

    /** The length of a vector before padding. */
    int getDimension();
}
