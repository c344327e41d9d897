package org.fewclicks.annotation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;

/**
 * The validation step that every annotation file goes through. It converts what the file and the videos say enough
 * about, and throws a {@link BadInputException} that names the file for whatever is contradictory or ambiguous.
 */
public final class AnnotationSetValidator {
    public static final int MAX_FRAME = 1_000_000_000;

    /** Tools that derive the frame count from a duration, or use another decoder, are off by this much. */
    public static final int FRAME_COUNT_TOLERANCE = 2;

    private static final double RELATIVE_FRAME_RATE_TOLERANCE = 0.02;

    /** Encoders round a scaled side to an even number of pixels. */
    private static final double SIDE_TOLERANCE_PIXELS = 2;

    private AnnotationSetValidator() {}

    /**
     * Normalizes names, and converts each video that {@code provider} knows to its pixels and frames. Other videos keep
     * the units that {@link AnnotationSet#videos} declares.
     */
    public static AnnotationSet validate(Path file, AnnotationSet annotations, VideoMetadataProvider provider) {
        AnnotationSet normalized = attributeErrors(file, () -> NameNormalizer.normalize(annotations, provider));
        provider.preload(normalized.withDetections(List.of()).getVideoNames());
        AnnotationSet converted = convertVideos(
                normalized,
                (video, group) -> convertCoordinates(file, video, convertTime(file, video, group, provider), provider));
        return attributeErrors(file, () -> checkConsistency(PlacementValidator.validate(converted, provider)));
    }

    /** Converts to pixels by the frame sizes that the file states, and fails for a video without one. */
    public static AnnotationSet requirePixels(Path file, AnnotationSet annotations) {
        return convertVideos(annotations, (video, group) -> {
            VideoProperties properties = group.getProperties(video);
            if (properties.coordinateUnit() == VideoProperties.CoordinateUnit.PIXELS) {
                return group;
            }
            return scaleFractions(
                    video,
                    group,
                    properties
                            .size()
                            .orElseThrow(() -> new BadInputException(
                                    file,
                                    "the coordinates are fractions of the frame, and the frame size of '" + video
                                            + "' is not known; give --videos DIR or --size WIDTHxHEIGHT")));
        });
    }

    /** Converts to frame indices by the frame rates that the file states, and fails for a video without one. */
    public static AnnotationSet requireFrames(Path file, AnnotationSet annotations) {
        return convertVideos(annotations, (video, group) -> {
            VideoProperties properties = group.getProperties(video);
            if (properties.clockRate().isEmpty()) {
                return group;
            }
            double frameRate = properties
                    .frameRate()
                    .orElseThrow(() -> new BadInputException(
                            file,
                            "the annotations are timed in seconds, and the frame rate of '" + video
                                    + "' is not known; give --videos DIR with its video file"));
            return resample(video, group, FrameTimeline.fromFrameRate(frameRate));
        });
    }

    /**
     * Adds the annotations of {@code file} to those of earlier files. Both are validated, and have the same units.
     * Boxes, points and time ranges with the same video, label and track id become one track.
     */
    public static AnnotationSet merge(AnnotationSet earlier, Path file, AnnotationSet added) {
        AnnotationSet all = earlier.concat(added);
        return attributeErrors(
                file,
                () -> checkConsistency(all.withTracks(TrackMerger.merge(all.tracks()))
                        .withRejections(TrackMerger.merge(all.rejections()))));
    }

    private static AnnotationSet convertTime(
            Path file, String video, AnnotationSet group, VideoMetadataProvider provider) {
        VideoProperties stated = group.getProperties(video);
        if (stated.clockRate().isPresent()) {
            return provider.findTimeline(video)
                    .map(timeline -> resample(video, group, timeline))
                    .map(resampled -> resampled.withVideos(Map.of(
                            video,
                            new VideoProperties(
                                    stated.size(),
                                    Optional.empty(),
                                    Optional.empty(),
                                    stated.coordinateUnit(),
                                    Optional.empty()))))
                    .orElse(group);
        }
        Optional<Integer> frameCount = provider.findFrameCount(video);
        if (stated.frameCount().isPresent() && frameCount.isPresent()) {
            if (Math.abs(stated.frameCount().get() - frameCount.get()) > FRAME_COUNT_TOLERANCE) {
                throw new BadInputException(
                        file,
                        "was made for a video of " + stated.frameCount().get() + " frames, but '" + video + "' has "
                                + frameCount.get() + ", so its frame numbers may be those of another cut or frame"
                                + " rate. If they are right, convert it to CSV without --videos and delete the column"
                                + " video_frames");
            }
        } else if (stated.frameRate().isPresent()) {
            double statedRate = stated.frameRate().get();
            double actualRate = provider.findTimeline(video)
                    .map(FrameTimeline::getFrameRate)
                    .orElse(statedRate);
            if (Math.abs(statedRate / actualRate - 1) > RELATIVE_FRAME_RATE_TOLERANCE) {
                throw new BadInputException(
                        file,
                        String.format(
                                Locale.ROOT,
                                "counts frames at %.3f per second, but video '%s' has %.3f",
                                statedRate,
                                video,
                                actualRate));
            }
        }
        return group;
    }

    private static AnnotationSet convertCoordinates(
            Path file, String video, AnnotationSet group, VideoMetadataProvider provider) {
        VideoProperties stated = group.getProperties(video);
        if (stated.coordinateUnit() == VideoProperties.CoordinateUnit.FRACTIONS) {
            return provider.findSize(video)
                    .map(size -> scaleFractions(video, group, size))
                    .orElse(group);
        }
        if (stated.size().isEmpty()) {
            return group;
        }
        Size statedSize = stated.size().get();
        Size actualSize = provider.findSize(video).orElse(statedSize);
        if (actualSize.equals(statedSize)) {
            return group;
        }
        double scaleX = (double) actualSize.width() / statedSize.width();
        double scaleY = (double) actualSize.height() / statedSize.height();
        double aspectErrorPixels = Math.abs(scaleX - scaleY)
                * Math.min(statedSize.width(), statedSize.height())
                / Math.max(1, Math.max(scaleX, scaleY));
        if (aspectErrorPixels > SIDE_TOLERANCE_PIXELS
                && !provider.findStoredSize(video).equals(stated.size())) {
            throw new BadInputException(
                    file,
                    "was made for frames of " + statedSize + ", but video '" + video + "' is " + actualSize
                            + ", which is another aspect ratio: one of them is cropped, padded, stretched or rotated");
        }
        return UnitConverter.scale(group, scaleX, scaleY).withVideos(Map.of(video, stated.withSize(actualSize)));
    }

    private static AnnotationSet scaleFractions(String video, AnnotationSet group, Size size) {
        return UnitConverter.scale(group, size.width(), size.height())
                .withVideos(Map.of(
                        video,
                        group.getProperties(video)
                                .withSize(size)
                                .withCoordinateUnit(VideoProperties.CoordinateUnit.PIXELS)));
    }

    private static AnnotationSet resample(String video, AnnotationSet group, FrameTimeline timeline) {
        VideoProperties stated = group.getProperties(video);
        return UnitConverter.resample(group, stated.clockRate().orElseThrow(), timeline)
                .withVideos(Map.of(video, stated.withoutClock()));
    }

    /** Applies {@code converter} to each video with stated properties. If it changes none, the order is kept. */
    private static AnnotationSet convertVideos(
            AnnotationSet annotations, BiFunction<String, AnnotationSet, AnnotationSet> converter) {
        if (annotations.videos().isEmpty()) {
            return annotations;
        }
        List<AnnotationSet> groups = new ArrayList<>();
        Map<String, VideoProperties> videos = new LinkedHashMap<>(annotations.videos());
        annotations.groupByVideo().forEach((video, group) -> {
            groups.add(videos.containsKey(video) ? converter.apply(video, group) : group);
            videos.replace(video, groups.getLast().getProperties(video));
        });
        if (videos.equals(annotations.videos())) {
            return annotations;
        }
        return annotations
                .withTracks(AnnotationSet.flatten(groups, AnnotationSet::tracks).toList())
                .withDetections(
                        AnnotationSet.flatten(groups, AnnotationSet::detections).toList())
                .withRejections(
                        AnnotationSet.flatten(groups, AnnotationSet::rejections).toList())
                .withReviewedRanges(AnnotationSet.flatten(groups, AnnotationSet::reviewedRanges)
                        .toList())
                .withVideos(videos);
    }

    private static AnnotationSet checkConsistency(AnnotationSet annotations) {
        NameNormalizer.requireConsistentSpelling(annotations.getUsedClasses());
        EmptyRangeCheck emptyRangeCheck = new EmptyRangeCheck(annotations.reviewedRanges());
        for (AnnotatedTrack track : annotations.tracks()) {
            checkLabelsWithinExtent(track);
            emptyRangeCheck.checkTrack(track);
        }
        return annotations;
    }

    private static void checkLabelsWithinExtent(AnnotatedTrack track) {
        if (track.extent().isEmpty()) {
            return;
        }
        for (int frame : track.getLabeledFrames()) {
            if (FrameInterval.findContaining(track.extent(), frame).isEmpty()) {
                throw new BadInputException(track.describe() + " has a box or point on frame " + frame
                        + ", outside its time ranges, the first of which is frames "
                        + track.extent().getFirst()
                        + "; extend a range, or give each instance its own track");
            }
        }
    }

    private static AnnotationSet attributeErrors(Path file, Supplier<AnnotationSet> step) {
        try {
            return step.get();
        } catch (BadInputException error) {
            BadInputException attributed = new BadInputException(file, String.valueOf(error.getMessage()));
            attributed.initCause(error);
            throw attributed;
        }
    }
}
