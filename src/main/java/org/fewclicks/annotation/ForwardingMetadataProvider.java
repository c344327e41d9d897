package org.fewclicks.annotation;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.geometry.Size;

/** Forwards every call, so that a subclass overrides only what differs. */
public abstract class ForwardingMetadataProvider implements VideoMetadataProvider {
    private final VideoMetadataProvider delegate;

    protected ForwardingMetadataProvider(VideoMetadataProvider delegate) {
        this.delegate = delegate;
    }

    @Override
    public Collection<String> getNames() {
        return delegate.getNames();
    }

    @Override
    public String resolveName(String name) {
        return delegate.resolveName(name);
    }

    @Override
    public Optional<String> findNameError(String video) {
        return delegate.findNameError(video);
    }

    @Override
    public void preload(Collection<String> videos) {
        delegate.preload(videos);
    }

    @Override
    public Optional<Size> findSize(String video) {
        return delegate.findSize(video);
    }

    @Override
    public Optional<Integer> findFrameCount(String video) {
        return delegate.findFrameCount(video);
    }

    @Override
    public Optional<FrameTimeline> findTimeline(String video) {
        return delegate.findTimeline(video);
    }

    @Override
    public List<String> listImageNames(String video) {
        return delegate.listImageNames(video);
    }

    @Override
    public String getFileName(String video) {
        return delegate.getFileName(video);
    }

    @Override
    public Optional<Size> findStoredSize(String video) {
        return delegate.findStoredSize(video);
    }

    @Override
    public int exportFrames(Path directory, Map<VideoFrame, Path> files) {
        return delegate.exportFrames(directory, files);
    }
}
