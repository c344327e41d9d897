package org.fewclicks.annotation.format;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Size;

/** Assigns each image of a COCO file to a video and a frame. */
final class CocoImageIndex {
    private static final Pattern EXTENSION =
            Pattern.compile("(_[a-z]{3,4}\\.rf\\.\\w+)?\\.[a-z]{3,4}$", Pattern.CASE_INSENSITIVE);
    private static final Pattern FRAME_PREFIX =
            Pattern.compile("(^|[-_ ])(frame|img|image)$", Pattern.CASE_INSENSITIVE);

    /** @param video empty if the image does not name one */
    private record Position(String video, int frame, boolean fromFileName) {}

    private CocoImageIndex() {}

    /** Returns the frames by image id, and records the frame sizes in {@code context}. */
    static Map<String, VideoFrame> indexImages(
            ParseContext context, CocoDocument document, VideoMetadataProvider provider) {
        List<CocoDocument.ImageEntry> images = document.images();
        if (images == null) {
            throw new BadInputException(
                    context.file,
                    "has no 'images'; for COCO results, give the annotation file that they refer to as --truth");
        }
        Map<String, String> videoNames = new HashMap<>();
        for (CocoDocument.VideoEntry video :
                Objects.requireNonNullElse(document.videos(), List.<CocoDocument.VideoEntry>of())) {
            Stream.of(video.name(), video.fileName(), video.id())
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(name -> videoNames.put(String.valueOf(video.id()), name));
        }
        List<Position> positions = IntStream.range(0, images.size())
                .mapToObj(i -> findPosition(context, "images[" + i + "]", images.get(i), videoNames))
                .toList();
        int firstNumber = isNumberedFromOne(positions) ? 1 : 0;
        VideoNameResolver names = new VideoNameResolver(provider.getNames());
        Map<String, VideoFrame> frames = new LinkedHashMap<>();
        Set<VideoFrame> usedFrames = new HashSet<>();
        Map<String, Size> sizes = new HashMap<>();
        for (int i = 0; i < images.size(); i++) {
            CocoDocument.ImageEntry image = images.get(i);
            String location = "images[" + i + "]";
            String name = positions.get(i).video();
            String video = name.isEmpty() ? names.resolveUnnamed(context.file) : names.resolve(context.file, name);
            VideoFrame frame = new VideoFrame(video, positions.get(i).frame() - firstNumber);
            if (image.id() == null || frames.put(image.id(), frame) != null) {
                throw context.createError(location, "needs a unique id, got " + image.id());
            }
            if (!usedFrames.add(frame)) {
                throw context.createError(
                        location, "is the second image for frame " + frame.frame() + " of video '" + video + "'");
            }
            if (image.width() != null && image.height() != null && image.width() + image.height() > 0) {
                Size size = context.checkSize(location, image.width(), image.height());
                Size previousSize = sizes.put(video, size);
                if (previousSize != null && !previousSize.equals(size)) {
                    throw context.createError(
                            location, "is " + size + ", but other frames of video '" + video + "' are " + previousSize);
                }
                context.setSize(video, size);
            }
        }
        return frames;
    }

    private static Position findPosition(
            ParseContext context, String location, CocoDocument.ImageEntry image, Map<String, String> videoNames) {
        Position position = parseFileName(context, location, Objects.requireNonNullElse(image.fileName(), ""));
        String video =
                image.videoId() == null ? position.video() : videoNames.getOrDefault(image.videoId(), position.video());
        if (image.frameIndex() != null) {
            return new Position(video, context.checkFrame(location, image.frameIndex(), 0), false);
        }
        if (image.frameId() != null) {
            return new Position(
                    video, context.checkFrame(location, image.frameId(), image.prevImageId() == null ? 0 : 1), false);
        }
        if (image.fileName() == null) {
            throw context.createError(location, "has neither 'file_name' nor 'frame_index'");
        }
        return new Position(video, position.frame(), position.fromFileName());
    }

    /** Parses {@code VIDEO/12.jpg}, {@code VIDEO_12.jpg} or {@code frame_12.jpg}. Without a number, the frame is 0. */
    private static Position parseFileName(ParseContext context, String location, String fileName) {
        String path = EXTENSION.matcher(fileName.replace('\\', '/')).replaceFirst("");
        String prefix = StringUtils.stripEnd(path, "0123456789");
        if (prefix.equals(path)) {
            return new Position(path, 0, false);
        }
        String directory = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        String stem = FRAME_PREFIX
                .matcher(StringUtils.stripEnd(prefix.substring(directory.length()), "-_ ."))
                .replaceFirst("");
        return new Position(
                StringUtils.stripEnd(directory + stem, "/"),
                context.checkFrame(location, Double.parseDouble(path.substring(prefix.length())), 0),
                true);
    }

    /** Whether every video has exactly the file numbers 1 to n, as when FFmpeg extracts its frames. */
    private static boolean isNumberedFromOne(List<Position> positions) {
        return positions.stream().allMatch(Position::fromFileName)
                && positions.stream()
                        .collect(Collectors.groupingBy(Position::video, Collectors.summarizingInt(Position::frame)))
                        .values()
                        .stream()
                        .allMatch(frames ->
                                frames.getMin() == 1 && frames.getMax() == frames.getCount() && frames.getCount() > 1);
    }
}
