package org.fewclicks.actors;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/**
 * Uses the boxes of an external person detector.
 *
 * @param personsByVideo the boxes of a source video, in video coordinates
 */
public record PrecomputedActorDetector(Function<Video, List<PersonBox>> personsByVideo) implements ActorDetector {
    @Override
    public List<FrameDetection> detectActors(ChunkContext chunk) {
        return selectDetections(chunk.getChunk());
    }

    @Override
    public CacheKey getCacheKey(VideoChunk chunk) {
        return CacheKey.of(PrecomputedActorDetector.class, selectDetections(chunk));
    }

    private List<FrameDetection> selectDetections(VideoChunk chunk) {
        FrameInterval frames = chunk.getSourceFrames();
        List<PersonBox> persons = personsByVideo.apply(chunk.getSourceVideo()).stream()
                .filter(person -> frames.contains(person.frame()))
                .toList();
        // Of the source frames that one chunk frame represents, the first with boxes is used.
        Map<Integer, Integer> sourceFrames = persons.stream()
                .collect(Collectors.toMap(person -> chunk.toChunkFrame(person.frame()), PersonBox::frame, Math::min));
        return persons.stream()
                .filter(person -> Objects.equals(sourceFrames.get(chunk.toChunkFrame(person.frame())), person.frame()))
                .map(person -> new FrameDetection(
                        chunk.toChunkFrame(person.frame()), chunk.toChunkCoordinates(person.box()), person.score()))
                .toList();
    }
}
