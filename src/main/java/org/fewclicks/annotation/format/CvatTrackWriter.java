package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/** Builds the {@code <track>} and {@code <image>} elements of one CVAT task. */
final class CvatTrackWriter {
    static final String ACTION_ATTRIBUTE = "action";
    private static final int MAX_TAG_COUNT = 200_000;

    private final CvatTask task;
    private final List<XmlElement> trackElements = new ArrayList<>();
    private final NavigableMap<Integer, XmlElement> imageElements = new TreeMap<>();
    private final Map<String, Integer> groupIdsByActor = new HashMap<>();
    private long nextTrackId;
    private long taggedFrameCount;

    CvatTrackWriter(CvatTask task) {
        this.task = task;
    }

    List<XmlElement> getTrackElements() {
        return trackElements;
    }

    Collection<XmlElement> getImageElements() {
        return imageElements.values();
    }

    void addOriginalTracks(List<XmlElement> tracks) {
        trackElements.addAll(tracks);
        nextTrackId = 1
                + tracks.stream()
                        .mapToLong(track ->
                                NumberUtils.toInt(track.findAttribute("id").orElse("")))
                        .max()
                        .orElse(-1);
    }

    void addDetection(Detection detection) {
        AnnotatedTrack track = AnnotatedTrack.fromDetection(detection);
        XmlElement element = startTrack(track).set("source", "auto").set("kind", "detection");
        addRuns(element, track, VisibleRun.split(track), "box", true);
    }

    void addTrack(AnnotatedTrack track) {
        List<VisibleRun> boxRuns = VisibleRun.split(track);
        addShapeTrack(track, boxRuns, "box");
        Tube.Builder points = new Tube.Builder();
        track.points()
                .forEach(click -> points.add(
                        click.frame(),
                        new Box(
                                click.point().x(),
                                click.point().y(),
                                click.point().x(),
                                click.point().y())));
        List<VisibleRun> pointRuns = points.isEmpty()
                ? List.of()
                : VisibleRun.split(track.withBoxes(Optional.of(TrackBoxes.of(points.build(), BoxSource.DRAWN))));
        addShapeTrack(track, pointRuns, "points");
        VisibleRun.findBoxlessRanges(
                        track,
                        Stream.concat(boxRuns.stream(), pointRuns.stream()).toList())
                .forEach(range -> addTags(track, range));
    }

    private void addShapeTrack(AnnotatedTrack track, List<VisibleRun> runs, String shapeName) {
        if (runs.isEmpty()) {
            return;
        }
        XmlElement element = startTrack(track).set("source", "file");
        VisibleRun.findExtentNote(track, runs.stream().map(VisibleRun::frames).toList())
                .or(() -> Optional.of("stated")
                        .filter(_ ->
                                shapeName.equals("points") && !track.extent().isEmpty()))
                .ifPresent(note -> element.set("extent", note));
        addRuns(element, track, runs, shapeName, false);
    }

    /** CVAT displays a shape until the next one that is "outside", and imports only the keyframes. */
    private void addRuns(
            XmlElement element, AnnotatedTrack track, List<VisibleRun> runs, String shapeName, boolean isDetection) {
        for (int i = 0; i < runs.size(); i++) {
            VisibleRun run = runs.get(i);
            // Without a stated extent, model-labeled boxes before the first drawn one are not worth a false keyframe.
            boolean needsStartKeyframe = !track.extent().isEmpty()
                    || run.boxes().getFirst().source() != BoxSource.FILLED
                    || run.boxes().stream().noneMatch(box -> box.source() == BoxSource.DRAWN);
            VisibleRun.FrameBox lastKeyframe = run.boxes().getFirst();
            for (int index = 0; index < run.boxes().size(); index++) {
                VisibleRun.FrameBox box = run.boxes().get(index);
                boolean isStart = box.frame() == run.frames().first();
                boolean isKeyframe = (isDetection && !run.isInterpolable(index))
                        || box.source() == BoxSource.DRAWN
                        || (isStart && needsStartKeyframe);
                XmlElement shape = addShape(element, track, shapeName, box.frame(), box.box())
                        .set("keyframe", isKeyframe ? 1 : 0);
                if (box.source() == BoxSource.FILLED) {
                    shape.set("score", ParseContext.formatNumber(box.score()));
                }
                if (box.source() == BoxSource.FILLED && !isKeyframe) {
                    shape.set("source", "filled");
                } else if (box.source() != BoxSource.DRAWN && isKeyframe && !isDetection) {
                    addAttribute(
                            shape, CvatElements.STAMP_ATTRIBUTE, BoxStamp.format(box.source(), box.frame(), box.box()));
                }
                if (isStart && i > 0 && runs.get(i - 1).frames().last() + task.frameStep() == box.frame()) {
                    shape.set("range_start", 1);
                }
                lastKeyframe = isKeyframe ? box : lastKeyframe;
            }
            int closingFrame = run.frames().last() + task.frameStep();
            if (i + 1 < runs.size()
                    ? runs.get(i + 1).frames().first() > closingFrame
                    : task.hasFrameAfter(run.frames().last())) {
                addShape(
                                element,
                                track,
                                shapeName,
                                closingFrame,
                                extrapolate(lastKeyframe, run.boxes().getLast(), closingFrame))
                        .set("outside", 1);
            }
        }
    }

    /** CVAT interpolates toward the closing shape, so that must continue the line through the run's last box. */
    private static Box extrapolate(VisibleRun.FrameBox keyframe, VisibleRun.FrameBox last, int closingFrame) {
        if (last.source() != BoxSource.INTERPOLATED || last.frame() == keyframe.frame()) {
            return last.box();
        }
        Box box = keyframe.box()
                .towards(last.box(), (double) (closingFrame - keyframe.frame()) / (last.frame() - keyframe.frame()));
        return box.width() >= 0 && box.height() >= 0 ? box : last.box();
    }

    /** CVAT has no time ranges, so each frame gets a tag. */
    private void addTags(AnnotatedTrack track, FrameInterval range) {
        taggedFrameCount += range.getFrameCount();
        if (taggedFrameCount > MAX_TAG_COUNT) {
            throw new BadInputException("the time ranges of video '" + task.video() + "' cover more than the "
                    + MAX_TAG_COUNT + " frames that are written as CVAT tags");
        }
        for (int frame = range.first(); frame <= range.last(); frame++) {
            XmlElement image = imageElements.computeIfAbsent(frame, number -> {
                XmlElement element = XmlElement.of("image")
                        .set("id", number)
                        .set("name", String.format(Locale.ROOT, "frame_%06d", number));
                task.size().ifPresent(size -> element.set("width", size.width()).set("height", size.height()));
                return element;
            });
            XmlElement tag = setNames(image.addChild("tag"), track).set("source", "file");
            if (frame == range.first()) {
                tag.set("range_start", 1);
            }
            track.actor().ifPresent(_ -> addAttribute(tag, ACTION_ATTRIBUTE, track.label()));
        }
    }

    private XmlElement startTrack(AnnotatedTrack track) {
        trackElements.add(setNames(XmlElement.of("track").set("id", nextTrackId++), track));
        return trackElements.getLast();
    }

    /** CVAT ignores {@code name} and {@code actor}, and keeps the actions of one actor together as a group. */
    private XmlElement setNames(XmlElement element, AnnotatedTrack track) {
        element.set("label", track.actor().map(AnnotatedTrack.Actor::label).orElse(track.label()))
                .set("name", track.id());
        track.actor()
                .ifPresent(actor -> element.set("actor", actor.id())
                        .set("group_id", groupIdsByActor.computeIfAbsent(actor.id(), _ -> groupIdsByActor.size() + 1)));
        return element;
    }

    private static XmlElement addShape(XmlElement element, AnnotatedTrack track, String shapeName, int frame, Box box) {
        XmlElement shape = element.addChild(shapeName)
                .set("frame", frame)
                .set("keyframe", 1)
                .set("outside", 0)
                .set("occluded", 0);
        if (shapeName.equals("box")) {
            shape.set("xtl", ParseContext.formatNumber(box.x1()))
                    .set("ytl", ParseContext.formatNumber(box.y1()))
                    .set("xbr", ParseContext.formatNumber(box.x2()))
                    .set("ybr", ParseContext.formatNumber(box.y2()));
        } else {
            shape.set("points", ParseContext.formatNumber(box.x1()) + "," + ParseContext.formatNumber(box.y1()));
        }
        track.actor().ifPresent(_ -> addAttribute(shape, ACTION_ATTRIBUTE, track.label()));
        return shape.set("z_order", 0);
    }

    private static void addAttribute(XmlElement shape, String name, String value) {
        shape.addChild("attribute", value).set("name", name);
    }
}
