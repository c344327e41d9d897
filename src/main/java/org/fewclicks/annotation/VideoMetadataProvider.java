package org.fewclicks.annotation;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;

/** What is known of the videos from outside an annotation file. */
public interface VideoMetadataProvider {
    VideoMetadataProvider UNKNOWN = new VideoMetadataProvider() {};

    /** Videos of which only their common frame size is known. */
    static VideoMetadataProvider ofSize(Size size) {
        return new VideoMetadataProvider() {
            @Override
            public Optional<Size> findSize(String video) {
                return Optional.of(size);
            }
        };
    }

    /** The videos' names, to which the paths and URLs in other tools' files are matched. */
    default Collection<String> getNames() {
        return List.of();
    }

    /** The name of the video that {@code name} refers to, such as {@code name} without its extension. */
    default String resolveName(String name) {
        return Normalizer.isNormalized(name, Normalizer.Form.NFC) || getNames().contains(name)
                ? name
                : Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    /** The error message if labels may not refer to {@code video}. By default they may refer to any. */
    default Optional<String> findNameError(String video) {
        return Optional.empty();
    }

    /** Announces that {@code videos} will be queried, so that they can be opened in parallel. */
    default void preload(Collection<String> videos) {}

    default Optional<Size> findSize(String video) {
        return Optional.empty();
    }

    /** The size in stored pixels, which differs from {@link #findSize} for anamorphic video. CVAT displays that size. */
    default Optional<Size> findStoredSize(String video) {
        return Optional.empty();
    }

    default Optional<Integer> findFrameCount(String video) {
        return Optional.empty();
    }

    /** The timestamps of the video's frames; empty if the video is unknown or has none, like a directory of frames. */
    default Optional<FrameTimeline> findTimeline(String video) {
        return Optional.empty();
    }

    /** {@link #findTimeline}, or else that of 25 frames per second, at which a directory of frames is read. */
    default FrameTimeline getTimeline(String video) {
        return findTimeline(video).orElseGet(() -> FrameTimeline.fromFrameRate(25));
    }

    /** The file names of the frames, in order, if the video is a directory of frames. */
    default List<String> listImageNames(String video) {
        return List.of();
    }

    /**
     * A reader calls this for each drawn box or point, and reports a returned message with the line number. It is only
     * non-empty on a second pass over a file that failed validation.
     */
    default Optional<String> findPlacementError(String video, int frame, Box box) {
        return Optional.empty();
    }

    /** The video's path under its directory, with extension. */
    default String getFileName(String video) {
        return video + ".mp4";
    }

    /** Saves frames as the JPEG {@code files} under {@code directory}, and returns how many it could save. */
    default int exportFrames(Path directory, Map<VideoFrame, Path> files) {
        return 0;
    }

    /** This provider, completed by the sizes, lengths and frame rates that {@code annotations} state. */
    default VideoMetadataProvider withFallback(AnnotationSet annotations) {
        VideoMetadataProvider primary = this;
        return new ForwardingMetadataProvider(primary) {
            @Override
            public Optional<Size> findSize(String video) {
                return primary.findSize(video).or(annotations.getProperties(video)::size);
            }

            @Override
            public Optional<Integer> findFrameCount(String video) {
                return primary.findFrameCount(video).or(annotations.getProperties(video)::frameCount);
            }

            @Override
            public Optional<FrameTimeline> findTimeline(String video) {
                return primary.findTimeline(video)
                        .or(() -> annotations.getProperties(video).frameRate().map(FrameTimeline::fromFrameRate));
            }

            @Override
            public VideoMetadataProvider withoutFallback() {
                return primary;
            }
        };
    }

    /** Undoes {@link #withFallback}. */
    default VideoMetadataProvider withoutFallback() {
        return this;
    }
}
