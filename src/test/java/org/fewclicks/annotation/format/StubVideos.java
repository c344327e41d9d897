package org.fewclicks.annotation.format;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.Size;

/** Videos that all have the same size and timestamps, without any file. */
record StubVideos(List<String> videoNames, int frameCount, IntToDoubleFunction startSeconds)
        implements VideoMetadataProvider {
    static final Size SIZE = new Size(200, 100);

    static StubVideos of(double frameRate, int frameCount, String... names) {
        return new StubVideos(List.of(names), frameCount, frame -> frame / frameRate);
    }

    @Override
    public Collection<String> getNames() {
        return videoNames;
    }

    @Override
    public Optional<Size> findSize(String video) {
        return Optional.of(SIZE).filter(_ -> videoNames.contains(video));
    }

    @Override
    public Optional<Integer> findFrameCount(String video) {
        return findSize(video).map(_ -> frameCount);
    }

    @Override
    public Optional<FrameTimeline> findTimeline(String video) {
        return findSize(video).map(_ -> new FrameTimeline(frameCount, startSeconds));
    }
}
