package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.fewclicks.actors.ActorDetector;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.tracking.Tracker;
import org.fewclicks.video.VideoChunk;

/** The class-agnostic stages of the detector: from chunks to tracks. */
record TrackingPipeline(ActorDetector actorDetector, Tracker tracker) {
    static final Codec<Tracklet> TRACKLET_CODEC = new Codec<>(
            (out, tracklet) -> out.put(Codecs.TUBE, tracklet.tube()).putDouble(tracklet.score()),
            in -> new Tracklet(in.get(Codecs.TUBE), in.getDouble()));

    /** @param tracklets in the coordinates of {@code chunk} */
    record TrackedChunk(VideoChunk chunk, List<Tracklet> tracklets) {
        List<ChunkTracklet> listParts() {
            return tracklets.stream()
                    .map(tracklet -> new ChunkTracklet(chunk, tracklet))
                    .toList();
        }
    }

    CacheKey getCacheKey(VideoChunk chunk) {
        return CacheKey.of(TrackingPipeline.class, actorDetector.getCacheKey(chunk), tracker.getCacheKey());
    }

    TrackedChunk trackChunk(ChunkContext context) {
        return new TrackedChunk(
                context.getChunk(),
                context.computeCached(
                        "tracks",
                        getCacheKey(context.getChunk()),
                        TRACKLET_CODEC.toListCodec(),
                        () -> tracker.trackChunk(context, actorDetector.detectActors(context))));
    }

    /**
     * Returns the tracks of each shot in turn.
     *
     * @param chunks all chunks of one video, in order
     */
    List<ActorTrack> stitchChunks(List<TrackedChunk> chunks) {
        List<ActorTrack> tracks = new ArrayList<>();
        List<List<ChunkTracklet>> shotParts = new ArrayList<>();
        for (TrackedChunk tracked : chunks) {
            for (FrameInterval shot : tracked.chunk.shots().intervals()) {
                if (shot.first() > 0 || tracked.chunk.startsShot()) {
                    tracks.addAll(stitchShot(shotParts, tracked.chunk));
                    shotParts.clear();
                }
                shotParts.add(tracked.listParts().stream()
                        .filter(part -> shot.contains(part.tracklet().tube().first()))
                        .toList());
            }
        }
        tracks.addAll(stitchShot(shotParts, chunks.getFirst().chunk));
        return tracks;
    }

    private List<ActorTrack> stitchShot(List<List<ChunkTracklet>> partsByChunk, VideoChunk anyChunk) {
        Map<Tracklet, ChunkTracklet> partsByTracklet = new HashMap<>();
        partsByChunk.forEach(parts -> parts.forEach(part -> partsByTracklet.put(part.toVideoCoordinates(), part)));
        List<List<Tracklet>> trackletsByChunk = partsByChunk.stream()
                .map(parts ->
                        parts.stream().map(ChunkTracklet::toVideoCoordinates).toList())
                .toList();
        return tracker.stitchTracklets(trackletsByChunk, anyChunk.source().frameRate()).stream()
                .map(track -> ActorTrack.of(track.tracklets().stream()
                        .map(tracklet -> Objects.requireNonNull(partsByTracklet.get(tracklet)))
                        .toList()))
                .toList();
    }
}
