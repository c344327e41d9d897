package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.KeyframeInterpolator.Keyframe;
import org.fewclicks.annotation.format.KeyframeInterpolator.Pivot;
import org.fewclicks.annotation.format.KeyframeInterpolator.Visibility;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;

/** Reads the {@code <track>} elements of one CVAT file. */
final class CvatTrackReader {
    private final CvatElements elements;
    private final ParseContext context;
    private final CvatMetadata metadata;
    private final VideoMetadataProvider provider;
    private final List<ShapeLinker.Shape> unlinkedShapes = new ArrayList<>();
    private int trackCount;

    CvatTrackReader(CvatElements elements, CvatMetadata metadata, VideoMetadataProvider provider) {
        this.elements = elements;
        this.context = elements.context();
        this.metadata = metadata;
        this.provider = provider;
    }

    void read(XmlElement track) {
        CvatTask task = metadata.findTask(track);
        checkFramesAreVideoFrames(track, task);
        String label = elements.requireAttribute(track, "label");
        String id =
                track.findAttribute("name").or(() -> track.findAttribute("id")).orElse(Integer.toString(trackCount));
        trackCount++;
        List<Keyframe> boxKeys = new ArrayList<>();
        List<Keyframe> pointKeys = new ArrayList<>();
        NavigableMap<Integer, Optional<String>> actions = new TreeMap<>();
        for (XmlElement shape : track.children()) {
            boolean isOutside = elements.parseFlag(shape, "outside", false);
            Optional<String> action = metadata.parseAction(shape, label);
            context.warnings.add("dropped 'occluded' flags", elements.parseFlag(shape, "occluded", false) ? 1 : 0);
            switch (shape.name()) {
                case "box" -> boxKeys.add(parseKeyframe(track, shape, task, elements.parseBox(shape)));
                case "points" -> {
                    if (!isOutside || !pointKeys.isEmpty()) {
                        elements.parsePoint(shape)
                                .map(point -> new Box(point.x(), point.y(), point.x(), point.y()))
                                .ifPresent(box -> pointKeys.add(parseKeyframe(track, shape, task, box)));
                    }
                }
                default -> {
                    context.warnings.add("dropped " + shape.name() + " shapes", isOutside ? 0 : 1);
                    continue;
                }
            }
            // A file that lists only keyframes may repeat an attribute only where it changes.
            if (!isOutside && (actions.isEmpty() || !shape.children().isEmpty())) {
                actions.put(metadata.parseFrame(shape, task), action);
            }
        }
        context.warnings.add(
                "dropped group ids",
                track.findAttribute("group_id").isPresent()
                                && actions.values().stream().allMatch(Optional::isEmpty)
                        ? 1
                        : 0);
        AnnotatedTrack emptyTrack = AnnotatedTrack.of(task.video(), label, id);
        if (!boxKeys.isEmpty()) {
            readBoxes(track, task, emptyTrack, boxKeys, actions);
        }
        if (!pointKeys.isEmpty()) {
            addSegments(track, "points", toPointTrack(track, task, emptyTrack, pointKeys), actions);
        }
    }

    /** Call after the last track. */
    void linkShapes() {
        addLinkedShapes(context, unlinkedShapes, _ -> BoxSource.DRAWN);
    }

    /** Links {@code shapes} and adds the tracks to {@code context}, each with the source that it is given. */
    static void addLinkedShapes(
            ParseContext context, List<ShapeLinker.Shape> shapes, Function<Tube, BoxSource> sourceOfTube) {
        for (List<ShapeLinker.Shape> chain : ShapeLinker.link(shapes)) {
            Tube.Builder builder = new Tube.Builder();
            chain.forEach(shape -> builder.add(shape.frame(), shape.box()));
            Tube tube = builder.build();
            ShapeLinker.Shape first = chain.getFirst();
            context.addTrack(AnnotatedTrack.of(
                            first.video(),
                            first.label(),
                            context.createUniqueTrackId("boxes", first.video(), first.label(), first.id()))
                    .withBoxes(Optional.of(TrackBoxes.of(tube, sourceOfTube.apply(tube))))
                    .withActor(first.actor()));
        }
    }

    private void readBoxes(
            XmlElement element,
            CvatTask task,
            AnnotatedTrack emptyTrack,
            List<Keyframe> keyframes,
            NavigableMap<Integer, Optional<String>> actions) {
        int endFrame = !metadata.isLastShapeHeld(element, task)
                ? 0
                : task.endFrame() > 0
                        ? task.endFrame()
                        : provider.findFrameCount(task.video()).orElse(0);
        AnnotatedTrack track = VisibleRun.applyExtentNote(
                new KeyframeInterpolator(context, Pivot.CENTER, task.frameStep())
                        .interpolate(CvatElements.locate(element), emptyTrack, keyframes, endFrame),
                element.findAttribute("extent"));
        if (track.boxes().isEmpty()) {
            return;
        }
        TrackBoxes boxes = track.boxes().get();
        if (element.findAttribute("kind").equals(Optional.of("detection"))) {
            String id = context.createUniqueTrackId("detections", track.video(), track.label(), track.id());
            track.withNames(track.video(), track.label(), id).toDetection().ifPresent(context::addDetection);
        } else if (boxes.getTube().length() == 1
                && boxes.isAllDrawn()
                && element.findAttribute("name").isEmpty()) {
            AnnotatedTrack named =
                    applyAction(element, track, actions.sequencedValues().getFirst());
            unlinkedShapes.add(new ShapeLinker.Shape(
                    named.video(),
                    named.label(),
                    named.id(),
                    named.actor(),
                    boxes.getTube().first(),
                    boxes.getTube().box(0)));
        } else {
            addSegments(element, "boxes", track, actions);
        }
    }

    /** Only keyframes are clicks. A track states its extent only if it ends, since a click is usually left running. */
    private AnnotatedTrack toPointTrack(
            XmlElement element, CvatTask task, AnnotatedTrack emptyTrack, List<Keyframe> keyframes) {
        AnnotatedTrack track = new KeyframeInterpolator(context, Pivot.CENTER, task.frameStep())
                .interpolate(CvatElements.locate(element), emptyTrack, keyframes, 0);
        List<Keyframe> sorted = keyframes.stream()
                .sorted(Comparator.comparingInt(Keyframe::frame))
                .toList();
        Optional<String> extentNote = element.findAttribute("extent")
                .or(() -> Optional.of("unknown").filter(_ -> sorted.getLast().visibility() != Visibility.HIDDEN));
        return VisibleRun.applyExtentNote(track, extentNote)
                .withBoxes(Optional.empty())
                .withPoints(sorted.stream()
                        .filter(key -> key.visibility() != Visibility.HIDDEN && key.source() == BoxSource.DRAWN)
                        .map(key -> new FramePoint(key.frame(), key.box().center()))
                        .toList());
    }

    /** Adds one track for each stretch of {@code track} with the same action. */
    private void addSegments(
            XmlElement element, String kind, AnnotatedTrack track, NavigableMap<Integer, Optional<String>> actions) {
        List<Map.Entry<Integer, Optional<String>>> changes = new ArrayList<>();
        actions.entrySet().forEach(entry -> {
            if (changes.isEmpty() || !changes.getLast().getValue().equals(entry.getValue())) {
                changes.add(entry);
            }
        });
        for (int i = 0; i < changes.size(); i++) {
            FrameInterval frames = new FrameInterval(
                    i == 0 ? 0 : changes.get(i).getKey(),
                    i + 1 < changes.size() ? changes.get(i + 1).getKey() - 1 : Integer.MAX_VALUE);
            context.reserveBoxes(
                    changes.size() > 1 ? track.extent().size() + track.points().size() : 0);
            AnnotatedTrack segment = applyAction(
                    element,
                    changes.size() > 1 ? track.slice(frames) : track,
                    changes.get(i).getValue());
            if (!segment.isEmpty()) {
                String id = context.createUniqueTrackId(kind, segment.video(), segment.label(), segment.id());
                context.addTrack(segment.withNames(segment.video(), segment.label(), id));
            }
        }
    }

    /** If {@code element} holds an {@code action}, it becomes the label of {@code track}, whose label is the actor's. */
    static AnnotatedTrack applyAction(XmlElement element, AnnotatedTrack track, Optional<String> action) {
        String actorId = element.findAttribute("actor")
                .or(() -> element.findAttribute("group_id").map(group -> "group-" + group))
                .orElse(track.id());
        return action.map(label -> track.withNames(track.video(), label, track.id())
                        .withActor(Optional.of(new AnnotatedTrack.Actor(actorId, track.label()))))
                .orElse(track);
    }

    private Keyframe parseKeyframe(XmlElement track, XmlElement shape, CvatTask task, Box box) {
        int frame = metadata.parseFrame(shape, task);
        boolean isOutside = elements.parseFlag(shape, "outside", false);
        BoxSource source;
        if (Stream.of(track.findAttribute("source"), shape.findAttribute("source"))
                .anyMatch(value ->
                        value.filter(Set.of("auto", "filled")::contains).isPresent())) {
            source = BoxSource.FILLED;
        } else if (elements.parseFlag(shape, "keyframe", true)) {
            source = shape.listChildren("attribute").stream()
                    .filter(attribute ->
                            attribute.findAttribute("name").equals(Optional.of(CvatElements.STAMP_ATTRIBUTE)))
                    .map(stamp -> BoxStamp.parseSource(stamp.content().toString(), frame, box))
                    .findFirst()
                    .orElse(BoxSource.DRAWN);
        } else {
            source = BoxSource.INTERPOLATED;
        }
        if (!isOutside && source == BoxSource.DRAWN) {
            elements.checkPlacement(provider, shape, task.video(), frame, box);
        }
        return new Keyframe(
                frame,
                box,
                elements.parseNumber(shape, "rotation", 0),
                source == BoxSource.FILLED ? elements.parseNumber(shape, "score", 1) : 1,
                isOutside ? Visibility.HIDDEN : Visibility.UNTIL_NEXT_KEYFRAME,
                source,
                elements.parseFlag(shape, "range_start", false));
    }

    private void checkFramesAreVideoFrames(XmlElement track, CvatTask task) {
        if (task.isImageTask() && task.coversVideo()) {
            int frameCount = provider.findFrameCount(task.video()).orElse(task.endFrame());
            if (frameCount != task.endFrame()) {
                throw elements.createError(
                        track,
                        "the task consists of " + task.endFrame() + " images, so its frame numbers are not those of '"
                                + task.video() + "', which has " + frameCount
                                + " frames; export it as 'CVAT for images 1.1', which names the images");
            }
        }
    }
}
