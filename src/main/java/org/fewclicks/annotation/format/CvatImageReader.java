package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.KeyframeInterpolator.Keyframe;
import org.fewclicks.annotation.format.KeyframeInterpolator.Pivot;
import org.fewclicks.annotation.format.KeyframeInterpolator.Visibility;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;

/** Reads the {@code <image>} elements of one CVAT file: boxes and points without tracks, and tags as time ranges. */
final class CvatImageReader {
    /** CVAT's name for a frame of a video task, or the name of an image that is just a frame number. */
    private static final Pattern FRAME_NAME = Pattern.compile("(?:frame_)?(\\d{1,10})(?:\\.\\w+)?");

    /** The names that {@code suggest --images} writes. */
    private static final Pattern EXPORTED_FRAME_NAME = Pattern.compile("\\d{6,}\\.jpg");

    /**
     * @param track has the names and the actor, and a blank id unless the tag names one
     */
    private record TagKey(AnnotatedTrack track, int frameStep) {}

    private final CvatElements elements;
    private final ParseContext context;
    private final CvatMetadata metadata;
    private final VideoMetadataProvider provider;
    private final VideoNameResolver resolver;
    private final Map<String, NameIndex> imageNamesByVideo = new HashMap<>();
    private final List<ShapeLinker.Shape> imageBoxes = new ArrayList<>();
    private final List<ShapeLinker.Shape> videoBoxes = new ArrayList<>();

    /** For each tagged frame, whether it starts a new time range even if the previous frame is tagged. */
    private final Map<TagKey, NavigableMap<Integer, Boolean>> taggedFrames = new LinkedHashMap<>();

    private int shapeCount;
    private int maxVideoFrameStep = 1;

    CvatImageReader(
            CvatElements elements, CvatMetadata metadata, VideoMetadataProvider provider, VideoNameResolver resolver) {
        this.elements = elements;
        this.context = elements.context();
        this.metadata = metadata;
        this.provider = provider;
        this.resolver = resolver;
    }

    void read(XmlElement image) {
        CvatTask task = metadata.findTask(image);
        String path = elements.requireAttribute(image, "name");
        if (image.children().isEmpty()) {
            return;
        }
        String directory = FilenameUtils.getPathNoEndSeparator(path);
        String video = directory.isEmpty() ? resolveTaskVideo(task) : resolver.resolve(context.file, directory);
        int frame = parseFrame(image, video, FilenameUtils.getName(path));
        if (image.findAttribute("width").isPresent()) {
            context.setSize(
                    video,
                    context.checkSize(
                            CvatElements.locate(image),
                            elements.parseNumber(image, "width"),
                            elements.parseNumber(image, "height")));
        }
        maxVideoFrameStep = Math.max(maxVideoFrameStep, task.frameStep());
        image.children().forEach(shape -> readShape(shape, task, video, frame));
    }

    /** Call after the last image. */
    void finish() {
        CvatTrackReader.addLinkedShapes(context, imageBoxes, _ -> BoxSource.DRAWN);
        // The image export of a video task lists interpolated boxes like drawn ones.
        CvatTrackReader.addLinkedShapes(
                context,
                videoBoxes,
                tube -> IntStream.range(1, tube.length())
                                .anyMatch(i -> tube.frame(i) - tube.frame(i - 1) <= maxVideoFrameStep)
                        ? BoxSource.INTERPOLATED
                        : BoxSource.DRAWN);
        taggedFrames.forEach(this::addTimeRanges);
    }

    private void readShape(XmlElement shape, CvatTask task, String video, int frame) {
        if (!Set.of("box", "points", "tag").contains(shape.name())) {
            context.warnings.add("dropped " + shape.name() + " shapes");
            return;
        }
        context.reserveBoxes(ParseContext.TUBE_COST_IN_BOXES);
        String label = elements.requireAttribute(shape, "label");
        String id = shape.name().equals("tag") ? shape.findAttribute("name").orElse("") : "shape-" + shapeCount++;
        AnnotatedTrack track = CvatTrackReader.applyAction(
                shape, AnnotatedTrack.of(video, label, id), metadata.parseAction(shape, label));
        context.warnings.add("dropped 'occluded' flags", elements.parseFlag(shape, "occluded", false) ? 1 : 0);
        switch (shape.name()) {
            case "box" -> {
                Keyframe key = new Keyframe(
                        frame,
                        elements.parseBox(shape),
                        elements.parseNumber(shape, "rotation", 0),
                        1,
                        Visibility.THIS_FRAME_ONLY,
                        BoxSource.DRAWN,
                        false);
                Box box = new KeyframeInterpolator(context, Pivot.CENTER, 1)
                        .interpolate(CvatElements.locate(shape), track, List.of(key), 0)
                        .boxes()
                        .orElseThrow()
                        .getTube()
                        .box(0);
                elements.checkPlacement(provider, shape, video, frame, box);
                (task.isImageTask() ? imageBoxes : videoBoxes)
                        .add(new ShapeLinker.Shape(video, track.label(), id, track.actor(), frame, box));
            }
            case "points" ->
                elements.parsePoint(shape)
                        .ifPresent(point -> context.addTrack(track.withPoints(List.of(new FramePoint(frame, point)))));
            default ->
                taggedFrames
                        .computeIfAbsent(new TagKey(track, task.frameStep()), _ -> new TreeMap<>())
                        .put(frame, elements.parseFlag(shape, "range_start", false));
        }
    }

    private void addTimeRanges(TagKey key, NavigableMap<Integer, Boolean> frames) {
        List<FrameInterval> ranges = new ArrayList<>();
        frames.forEach((frame, startsRange) -> {
            boolean continuesRange =
                    !startsRange && !ranges.isEmpty() && ranges.getLast().last() + key.frameStep >= frame;
            ranges.add(new FrameInterval(continuesRange ? ranges.removeLast().first() : frame, frame));
        });
        AnnotatedTrack track = key.track;
        if (!track.id().isEmpty()) {
            context.addTrack(track.withExtent(ranges));
            return;
        }
        for (FrameInterval range : ranges) {
            String id = "tag-" + range.first();
            context.addTrack(track.withNames(track.video(), track.label(), id)
                    .withExtent(List.of(range))
                    .withActor(track.actor()
                            .map(actor -> actor.id().isEmpty() ? new AnnotatedTrack.Actor(id, actor.label()) : actor)));
        }
    }

    /** An image task's name is free text, so it need not name the only video. */
    private String resolveTaskVideo(CvatTask task) {
        return task.isImageTask() && provider.getNames().size() == 1
                ? provider.getNames().iterator().next()
                : task.video();
    }

    private int parseFrame(XmlElement image, String video, String fileName) {
        int imageIndex = imageNamesByVideo
                .computeIfAbsent(video, _ -> new NameIndex(provider.listImageNames(video)))
                .indexOf(fileName);
        Matcher frameName = FRAME_NAME.matcher(fileName);
        if (imageIndex >= 0) {
            if (frameName.matches()
                    && EXPORTED_FRAME_NAME.matcher(fileName).matches()
                    && Long.parseLong(frameName.group(1)) != imageIndex) {
                throw elements.createError(
                        image,
                        "'" + fileName + "' is either frame " + imageIndex + " of the directory '" + video
                                + "', or the frame that suggest --images named so; for the latter, convert this file to"
                                + " CSV without --videos");
            }
            return imageIndex;
        }
        if (!frameName.matches()) {
            throw elements.createError(
                    image,
                    "the frame of image '" + fileName + "' is not known; name each image VIDEO/FRAME.jpg, counting from"
                            + " 0, or give --videos DIR with the directory of frames that holds it");
        }
        return context.checkFrame(CvatElements.locate(image), Double.parseDouble(frameName.group(1)), 0);
    }
}
