package org.fewclicks.api.workspace;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.base.Preconditions;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.ClickedObjectFinder;
import org.fewclicks.labeling.propagation.AnnotationPropagator;
import org.fewclicks.nn.pretrained.ObjectDetector;
import org.fewclicks.video.SeekableVideo;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;

/**
 * Shows what a label means: the box that training derives from a click, propagated to the frames around it. It works on
 * a short clip, so its time does not depend on the length of the video.
 *
 * @param objectDetector if empty, motion gives the box
 */
record BoxPreviewer(SeekableVideo video, SeekableVideo.FrameReader reader, Optional<ObjectDetector> objectDetector) {
    /** The limit on the distance of a previewed frame from the labeled frame that it is propagated from. */
    private static final int MAX_RADIUS_FRAMES = 150;

    /** Estimating a box from motion needs this many frames on each side of a click. */
    static final int MIN_RADIUS_FRAMES = 3;

    private static final int CLIP_LONG_SIDE = 384;
    private static final int MIN_CLIP_SIDE = 16;

    /** Returns the boxes within {@code radius} frames of the labeled frame nearest to {@code frame}, and in its shot. */
    List<FrameBox> propagate(AnnotatedTrack track, int frame, int radius) {
        Preconditions.checkRange("radius", radius, 0, MAX_RADIUS_FRAMES);
        Optional<Integer> center = track.getLabeledFrames().stream()
                .filter(labeled -> labeled < video.getFrameCount())
                .min(Comparator.comparingLong(labeled -> Math.abs((long) labeled - frame)));
        if (center.isEmpty()) {
            return List.of();
        }
        int margin = Math.max(MIN_RADIUS_FRAMES, radius);
        FrameInterval window = new FrameInterval(
                Math.max(0, center.get() - margin), Math.min(video.getFrameCount() - 1, center.get() + margin));
        return TemporaryDirectories.callWithDirectory(directory -> {
            Cache cache = new Cache(directory);
            Video clip = writeClip(window, directory.resolve("clip.mp4"));
            AnnotatedTrack clipTrack = toClipTrack(
                    track.slice(window),
                    window.first(),
                    clip,
                    objectDetector.map(detector -> new ClickedObjectFinder(detector, 1, cache)));
            Tube tube = new AnnotationPropagator(cache, OptionalInt.of(margin))
                    .fillTracks(new AnnotatedVideo(clip, List.of(clipTrack), List.of(), List.of()))
                    .getFirst()
                    .boxes()
                    .orElseThrow()
                    .getTube();
            return FrameBox.listAll(tube).stream()
                    .map(box -> new FrameBox(box.frame() + window.first(), box.box()))
                    .filter(box -> track.getKnownExtent().isEmpty()
                            || FrameInterval.findContaining(track.getKnownExtent(), box.frame())
                                    .isPresent())
                    .toList();
        });
    }

    /** The clip is stored smaller, with even sides, but keeps the coordinates of the video. */
    private Video writeClip(FrameInterval window, Path file) {
        Size limited = VideoLibrary.limitLongSide(video.getSize(), CLIP_LONG_SIDE);
        Size size = new Size(
                Math.max(MIN_CLIP_SIDE, limited.width() / 2 * 2), Math.max(MIN_CLIP_SIDE, limited.height() / 2 * 2));
        VideoWriter.write(
                file,
                size,
                video.getFrameRate(),
                sink -> IntStream.rangeClosed(window.first(), window.last())
                        .forEach(frame -> sink.accept(reader.readFrame(frame, size))));
        return new Video("clip", file, video.getSize(), window.getFrameCount(), CacheKey.ofFile(file));
    }

    /** Without a drawn box, the object under the first click stands in for one. */
    private static AnnotatedTrack toClipTrack(
            AnnotatedTrack track, int firstFrame, Video clip, Optional<ClickedObjectFinder> finder) {
        List<FramePoint> clicks = track.points().stream()
                .map(click -> new FramePoint(click.frame() - firstFrame, click.point()))
                .toList();
        Tube.Builder keyframes = new Tube.Builder();
        track.getDrawnBoxes()
                .map(FrameBox::listAll)
                .orElse(List.of())
                .forEach(box -> keyframes.add(box.frame() - firstFrame, box.box()));
        if (keyframes.isEmpty() && finder.isPresent()) {
            finder.get()
                    .findBoxes(
                            clip, clicks.getFirst().frame(), clicks.getFirst().point(), List.of())
                    .forEach(keyframes::add);
        }
        return AnnotatedTrack.of(clip.name(), track.label(), track.id())
                .withPoints(clicks)
                .withBoxes(
                        keyframes.isEmpty()
                                ? Optional.empty()
                                : Optional.of(TrackBoxes.of(keyframes.build(), BoxSource.DRAWN)));
    }
}
