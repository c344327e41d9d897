package org.fewclicks.annotation;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;

/** Rejects labels that cannot belong to their video. A box may extend beyond the frame, as benchmarks' boxes do. */
public final class PlacementValidator {
    private PlacementValidator() {}

    /** Why {@code box} cannot lie on {@code frame} of the video. A point is a box without area. */
    public static Optional<String> findError(String video, Size size, int frameCount, int frame, Box box) {
        String shape = box.width() == 0 && box.height() == 0 ? "point" : "box";
        if (frame < 0 || frame >= frameCount) {
            return Optional.of("a " + shape + " is on frame " + frame + ", but video '" + video + "' has frames 0 to "
                    + (frameCount - 1));
        }
        if (Math.max(box.x1(), box.x2()) < 0
                || Math.max(box.y1(), box.y2()) < 0
                || Math.min(box.x1(), box.x2()) > size.width()
                || Math.min(box.y1(), box.y2()) > size.height()) {
            return Optional.of(
                    "a " + shape + " on frame " + frame + " lies outside video '" + video + "', which is " + size);
        }
        return Optional.empty();
    }

    /** The same check against {@code provider}. It passes if the provider does not know the video. */
    public static Optional<String> findError(VideoMetadataProvider provider, String video, int frame, Box box) {
        return provider.findNameError(video)
                .or(() -> provider.findFrameCount(video)
                        .flatMap(frameCount -> provider.findSize(video)
                                .flatMap(size -> findError(video, size, frameCount, frame, box))));
    }

    /** Checks drawn boxes, points and time ranges, and trims what a tool extended beyond the end of the video. */
    static AnnotationSet validate(AnnotationSet annotations, VideoMetadataProvider provider) {
        Stream.concat(
                        Stream.concat(annotations.tracks().stream(), annotations.rejections().stream())
                                .map(AnnotatedTrack::video),
                        annotations.reviewedRanges().stream().map(ReviewedRange::video))
                .distinct()
                .forEach(video -> throwIfPresent(provider.findNameError(video)));
        for (Detection detection : annotations.detections()) {
            checkMaxFrame(
                    detection.instance().video(), detection.instance().tube().last());
        }
        UnaryOperator<List<AnnotatedTrack>> validateTracks = tracks -> tracks.stream()
                .map(track -> validate(track, annotations, provider))
                .filter(track -> !track.isEmpty())
                .toList();
        return annotations
                .withTracks(validateTracks.apply(annotations.tracks()))
                .withRejections(validateTracks.apply(annotations.rejections()))
                .withReviewedRanges(annotations.reviewedRanges().stream()
                        .map(range -> new ReviewedRange(
                                range.video(),
                                range.frames().map(frames -> trim(range.video(), frames, annotations, provider)),
                                range.label(),
                                range.status()))
                        .toList());
    }

    private static AnnotatedTrack validate(
            AnnotatedTrack track, AnnotationSet annotations, VideoMetadataProvider provider) {
        String video = track.video();
        track.boxes().ifPresent(boxes -> checkMaxFrame(video, boxes.getTube().last()));
        track.points().forEach(click -> checkMaxFrame(video, click.frame()));
        track.extent().forEach(range -> checkMaxFrame(video, range.last()));
        Optional<Integer> frameCount = findFrameCount(video, annotations, provider);
        if (frameCount.isEmpty()) {
            return track;
        }
        track.getDrawnBoxes().ifPresent(tube -> {
            for (int i = 0; i < tube.length(); i++) {
                throwIfPresent(findError(provider, video, tube.frame(i), tube.box(i)));
            }
        });
        for (FramePoint click : track.points()) {
            Point point = click.point();
            throwIfPresent(
                    findError(provider, video, click.frame(), new Box(point.x(), point.y(), point.x(), point.y())));
        }
        return track.withBoxes(track.boxes()
                        .flatMap(boxes -> boxes.getTube().last() < frameCount.get()
                                ? Optional.of(boxes)
                                : boxes.filter(i -> boxes.getTube().frame(i) < frameCount.get())))
                .withExtent(track.extent().stream()
                        .map(range -> trim(video, range, annotations, provider))
                        .toList());
    }

    private static FrameInterval trim(
            String video, FrameInterval range, AnnotationSet annotations, VideoMetadataProvider provider) {
        checkMaxFrame(video, range.last());
        int lastFrame = findFrameCount(video, annotations, provider)
                .map(count -> count - 1)
                .orElse(range.last());
        if (range.first() > lastFrame || range.last() > lastFrame + AnnotationSetValidator.FRAME_COUNT_TOLERANCE) {
            throw new BadInputException(
                    "a time range covers frames " + range + ", but video '" + video + "' has frames 0 to " + lastFrame);
        }
        return new FrameInterval(range.first(), Math.min(range.last(), lastFrame));
    }

    /** Empty also while the annotations count clock ticks, which cannot be compared with it. */
    private static Optional<Integer> findFrameCount(
            String video, AnnotationSet annotations, VideoMetadataProvider provider) {
        return annotations.getProperties(video).clockRate().isPresent()
                ? Optional.empty()
                : provider.findFrameCount(video);
    }

    private static void checkMaxFrame(String video, int frame) {
        if (frame > AnnotationSetValidator.MAX_FRAME) {
            throw new BadInputException("frame " + frame + " of video '" + video + "' exceeds the limit of "
                    + AnnotationSetValidator.MAX_FRAME);
        }
    }

    private static void throwIfPresent(Optional<String> error) {
        if (error.isPresent()) {
            throw new BadInputException(error.get());
        }
    }
}
