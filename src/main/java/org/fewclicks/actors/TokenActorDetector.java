package org.fewclicks.actors;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.chunk.TokenSequence;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.ActorHead;
import org.fewclicks.nn.ScoredBox;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.video.VideoChunk;

/** Detects actors with a head on a backbone's tokens, and interpolates them between the sampled frames. */
public record TokenActorDetector(Backbone backbone, ActorHead head) implements ActorDetector {
    @Override
    public List<FrameDetection> detectActors(ChunkContext chunk) {
        return chunk.getChunk().shots().intervals().stream()
                .flatMap(shot -> detectInShot(chunk, shot).stream())
                .toList();
    }

    /** The boxes of the first and the last sample are repeated up to the ends of {@code shot}. */
    private List<FrameDetection> detectInShot(ChunkContext chunk, FrameInterval shot) {
        TokenSequence tokens = chunk.getShotTokens(backbone, shot.first());
        if (!shot.contains(tokens.frames().getFirst())) {
            return List.of();
        }
        List<List<ScoredBox>> actors = head.detectActors(tokens.grids());
        NavigableMap<Integer, List<ScoredBox>> samples = new TreeMap<>();
        samples.put(shot.first(), actors.getFirst());
        samples.put(shot.last(), actors.getLast());
        for (int i = 0; i < actors.size(); i++) {
            samples.put(tokens.frames().get(i), actors.get(i));
        }
        Size size = chunk.getVideo().size();
        List<FrameDetection> detections = new ArrayList<>();
        BoxInterpolator.interpolateSamples(samples)
                .forEach((frame, boxes) -> boxes.forEach(actor -> detections.add(new FrameDetection(
                        frame, actor.box().scaled(size.width(), size.height()).clampToFrame(size), actor.score()))));
        return List.copyOf(detections);
    }

    @Override
    public CacheKey getCacheKey(VideoChunk chunk) {
        return CacheKey.of(TokenActorDetector.class, backbone.getCacheKey(), head.key());
    }
}
