package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.NameLookup;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.jspecify.annotations.Nullable;

/** Converts a {@link CocoDocument} to tracks and detections. A box without a track id is a track of its own. */
final class CocoReader {
    private static final CocoDocument.Attributes NO_ATTRIBUTES =
            new CocoDocument.Attributes(null, null, null, null, null);

    private final ParseContext context;
    private final List<CocoDocument.AnnotationEntry> annotations;
    private final Map<String, VideoFrame> framesByImageId;
    private final Map<String, String> labelsById = new HashMap<>();
    private final Map<String, CocoDocument.TrackEntry> tracksById = new HashMap<>();

    CocoReader(Path file, CocoDocument document, VideoMetadataProvider provider) {
        context = new ParseContext(file);
        annotations = orEmpty(document.annotations());
        framesByImageId = CocoImageIndex.indexImages(context, document, provider);
        for (CocoDocument.CategoryEntry category : orEmpty(document.categories())) {
            if (category.id() == null
                    || category.name() == null
                    || labelsById.put(category.id(), category.name()) != null) {
                throw context.createError("categories", "each needs a unique id and a name, got id " + category.id());
            }
            context.addClass(category.name());
        }
        orEmpty(document.tracks()).forEach(track -> tracksById.put(String.valueOf(track.id()), track));
    }

    AnnotationSet readAnnotations() {
        context.warnings.add(
                "skipped crowd regions",
                annotations.stream().filter(CocoReader::isCrowd).count());
        return readBoxes(false);
    }

    /** In ground truth, an image without annotations is a frame without actions. */
    AnnotationSet readTruth() {
        Map<String, VideoFrame> emptyFrames = new LinkedHashMap<>(framesByImageId);
        annotations.stream()
                .filter(annotation -> !isCrowd(annotation))
                .forEach(annotation -> emptyFrames.remove(String.valueOf(annotation.imageId())));
        for (VideoFrame frame : emptyFrames.values()) {
            context.addReviewedRange(new ReviewedRange(
                    frame.video(),
                    Optional.of(new FrameInterval(frame.frame(), frame.frame())),
                    Optional.empty(),
                    ReviewedRange.Status.REVIEWED));
        }
        return readBoxes(false);
    }

    AnnotationSet readCrowds() {
        return readBoxes(true);
    }

    private AnnotationSet readBoxes(boolean crowds) {
        BoxRowCollector labels = new BoxRowCollector(context);
        BoxRowCollector detections = new BoxRowCollector(context);
        Map<BoxRowCollector.TrackKey, List<FrameInterval>> extents = new HashMap<>();
        // Some converters give every annotation of the ground truth the score 1.
        boolean resultsOnly = annotations.stream().allMatch(annotation -> annotation.score() != null);
        boolean scored = annotations.stream()
                .anyMatch(annotation -> annotation.score() != null
                        && (annotation.score() != 1 || (resultsOnly && annotation.iscrowd() == null)));
        for (int i = 0; i < annotations.size(); i++) {
            CocoDocument.AnnotationEntry annotation = annotations.get(i);
            if (isCrowd(annotation) != crowds) {
                continue;
            }
            String location = "annotations[" + i + "]";
            VideoFrame frame = lookUp(framesByImageId, annotation.imageId(), location, "image_id");
            CocoDocument.Attributes attributes = Objects.requireNonNullElse(annotation.attributes(), NO_ATTRIBUTES);
            String trackId = Stream.of(annotation.trackId(), annotation.instanceId(), attributes.trackId())
                    .filter(id -> id != null && !id.equals("-1"))
                    .findFirst()
                    .orElse("box-" + i);
            CocoDocument.TrackEntry track = tracksById.get(trackId);
            var key = new BoxRowCollector.TrackKey(
                    frame.video(),
                    lookUp(labelsById, annotation.categoryId(), location, "category_id"),
                    track == null || track.name() == null ? trackId : track.name());
            Box box = readBox(location, annotation.bbox(), Objects.requireNonNullElse(attributes.rotation(), 0.0));
            if (scored && annotation.score() != null) {
                detections.add(location, key, frame.frame(), box, BoxSource.FILLED, annotation.score());
            } else {
                labels.add(
                        location,
                        key,
                        frame.frame(),
                        box,
                        readSource(location, attributes),
                        Objects.requireNonNullElse(attributes.boxScore(), 1.0));
                extents.computeIfAbsent(key, _ -> track == null ? List.of() : readExtent(track));
            }
        }
        for (AnnotatedTrack track : labels.buildTracks()) {
            context.addTrack(track.withExtent(extents.getOrDefault(
                    new BoxRowCollector.TrackKey(track.video(), track.label(), track.id()), List.of())));
        }
        detections.buildDetections().forEach(context::addDetection);
        return context.build();
    }

    /** A rotated box becomes the axis-aligned box around it. */
    private Box readBox(String location, @Nullable List<Double> bbox, double rotationDegrees) {
        if (bbox == null || bbox.size() != 4) {
            throw context.createError(location, "'bbox' must be [x, y, width, height], got " + bbox);
        }
        Box box = context.checkBox(
                location, bbox.get(0), bbox.get(1), bbox.get(0) + bbox.get(2), bbox.get(1) + bbox.get(3));
        if (rotationDegrees == 0) {
            return box;
        }
        double cos = Math.abs(Math.cos(Math.toRadians(rotationDegrees)));
        double sin = Math.abs(Math.sin(Math.toRadians(rotationDegrees)));
        double marginX = (box.width() * cos + box.height() * sin - box.width()) / 2;
        double marginY = (box.width() * sin + box.height() * cos - box.height()) / 2;
        context.warnings.add("rotated boxes, replaced by the axis-aligned box around them");
        return context.checkBox(
                location, box.x1() - marginX, box.y1() - marginY, box.x2() + marginX, box.y2() + marginY);
    }

    private BoxSource readSource(String location, CocoDocument.Attributes attributes) {
        if (attributes.boxSource() != null) {
            return NameLookup.parse(
                    BoxSource.class, "box_source in " + context.file + ", " + location + ":", attributes.boxSource());
        }
        return Boolean.FALSE.equals(attributes.keyframe()) ? BoxSource.INTERPOLATED : BoxSource.DRAWN;
    }

    private List<FrameInterval> readExtent(CocoDocument.TrackEntry track) {
        String location = "track " + track.id();
        List<FrameInterval> extent = new ArrayList<>();
        for (List<Double> range : orEmpty(track.frameRanges())) {
            if (range.size() != 2 || range.getFirst() > range.getLast()) {
                throw context.createError(location, "a frame range must be [first, last], got " + range);
            }
            extent.add(new FrameInterval(
                    context.checkFrame(location, range.getFirst(), 0),
                    context.checkFrame(location, range.getLast(), 0)));
        }
        return extent;
    }

    private <T> T lookUp(Map<String, T> valuesById, @Nullable String id, String location, String key) {
        T value = valuesById.get(String.valueOf(id));
        if (value == null) {
            throw context.createError(location, "unknown " + key + " " + id);
        }
        return value;
    }

    private static boolean isCrowd(CocoDocument.AnnotationEntry annotation) {
        return String.valueOf(annotation.iscrowd()).matches("1(\\.0)?|true");
    }

    private static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }
}
