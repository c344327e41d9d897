package org.fewclicks.api.workspace;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.NameNormalizer;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;

/** Applies a {@link LabelEdit} to a set of annotations. {@link LabelStore} validates the result against the video. */
record LabelEditor(AnnotationSet annotations) {
    private static final int MAX_LABEL_LENGTH = 100;

    AnnotationSet apply(LabelEdit edit) {
        return switch (edit) {
            case LabelEdit.AddClick(String video, String label, int frame, Point point) ->
                addTrack(AnnotatedTrack.of(video, requireClass(label), "0")
                        .withPoints(List.of(new FramePoint(frame, requireFinite(point)))));
            case LabelEdit.AddBox(String video, String label, int frame, Box box) ->
                addTrack(withBox(AnnotatedTrack.of(video, requireClass(label), "0"), frame, box));
            case LabelEdit.SetBox(String video, String id, int frame, Box box) ->
                replaceTrack(video, id, track -> withBox(track, frame, box));
            case LabelEdit.SetExtent(String video, String id, FrameInterval frames) ->
                replaceTrack(video, id, track -> withRange(track, frames));
            case LabelEdit.Relabel(String video, String id, String label) ->
                replaceTrack(
                        video,
                        id,
                        track -> track.label().equals(label)
                                ? track
                                : withUnusedId(
                                        track.withNames(video, requireClass(label), track.id()), annotations.tracks()));
            case LabelEdit.Delete(String video, String id) -> delete(video, id);
            case LabelEdit.Mark(String video, Optional<FrameInterval> frames, ReviewedRange.Status status) ->
                addMark(new ReviewedRange(video, frames, Optional.empty(), status));
            case LabelEdit.AddClass(String label) ->
                annotations.concat(
                        AnnotationSet.EMPTY.withClasses(List.of(requireNewName(label, annotations.classes()))));
            case LabelEdit.RenameClass(String label, String newLabel) -> renameClass(requireClass(label), newLabel);
            case LabelEdit.DeleteClass(String label) -> deleteClass(requireClass(label));
        };
    }

    /** Clicks on the event of {@code item} on {@code frame}, unless another client has done so on any frame. */
    AnnotationSet acceptEvent(ReviewItem item, String label, int frame) {
        Tube tube = item.event()
                .flatMap(Event::tube)
                .orElseThrow(() ->
                        new BadInputException("this question has no event to label; click on the action instead"));
        boolean isLabeled = annotations.tracks().stream()
                .filter(track ->
                        track.video().equals(item.video()) && track.label().equals(label))
                .flatMap(track -> track.points().stream())
                .anyMatch(click -> item.frames().contains(click.frame())
                        && tube.interpolateBox(click.frame()).center().equals(click.point()));
        return isLabeled ? annotations : addTrack(item.toClick(label, "0", frame));
    }

    /** Rejects the event of {@code item} once. Without an event, it marks the frames as empty. */
    AnnotationSet rejectItem(ReviewItem item) {
        if (item.event().isEmpty()) {
            return addMark(item.toEmptyRange());
        }
        return annotations.rejections().stream().anyMatch(other -> other.equals(item.toRejection(other.id())))
                ? annotations
                : annotations.concat(AnnotationSet.EMPTY.withRejections(
                        List.of(withUnusedId(item.toRejection("0"), annotations.rejections()))));
    }

    /** The id by which an edit refers to a track or a reviewed range. */
    static String computeId(Record entry) {
        return CacheKey.of(entry).toShortHex();
    }

    /** Gives {@code track} the lowest free number as its id, if one of {@code others} has its video, label and id. */
    static AnnotatedTrack withUnusedId(AnnotatedTrack track, List<AnnotatedTrack> others) {
        Set<String> usedIds = others.stream()
                .filter(other ->
                        other.video().equals(track.video()) && other.label().equals(track.label()))
                .map(AnnotatedTrack::id)
                .collect(Collectors.toSet());
        String id = Stream.concat(
                        Stream.of(track.id()),
                        IntStream.rangeClosed(0, usedIds.size()).mapToObj(Integer::toString))
                .filter(candidate -> !usedIds.contains(candidate))
                .findFirst()
                .orElseThrow();
        return track.withNames(track.video(), track.label(), id);
    }

    AnnotatedTrack getTrack(String video, String id) {
        return annotations.tracks().stream()
                .filter(track -> track.video().equals(video) && computeId(track).equals(id))
                .findFirst()
                .orElseThrow(LabelEditor::createStaleIdError);
    }

    private AnnotationSet addTrack(AnnotatedTrack track) {
        return annotations.concat(AnnotationSet.EMPTY.withTracks(List.of(withUnusedId(track, annotations.tracks()))));
    }

    private AnnotationSet addMark(ReviewedRange mark) {
        FrameInterval frames = mark.frames().orElse(new FrameInterval(0, AnnotationSetValidator.MAX_FRAME));
        for (AnnotatedTrack track : annotations.tracks()) {
            if (mark.status() == ReviewedRange.Status.EMPTY
                    && track.video().equals(mark.video())
                    && !track.slice(frames).isEmpty()) {
                throw new BadInputException("frames with a '" + track.label()
                        + "' label cannot be marked as empty; select a range without labels, or delete that one");
            }
        }
        return annotations.concat(AnnotationSet.EMPTY.withReviewedRanges(List.of(mark)));
    }

    private AnnotationSet replaceTrack(String video, String id, UnaryOperator<AnnotatedTrack> transform) {
        AnnotatedTrack track = getTrack(video, id);
        List<AnnotatedTrack> tracks = new ArrayList<>(annotations.tracks());
        tracks.set(tracks.indexOf(track), transform.apply(track));
        return annotations.withTracks(tracks);
    }

    private AnnotationSet delete(String video, String id) {
        Predicate<AnnotatedTrack> isRetained =
                track -> !(track.video().equals(video) && computeId(track).equals(id));
        AnnotationSet remaining = annotations
                .withTracks(annotations.tracks().stream().filter(isRetained).toList())
                .withRejections(
                        annotations.rejections().stream().filter(isRetained).toList())
                .withReviewedRanges(annotations.reviewedRanges().stream()
                        .filter(range -> !computeId(range).equals(id))
                        .toList());
        if (remaining.equals(annotations)) {
            throw createStaleIdError();
        }
        return remaining;
    }

    private static Point requireFinite(Point point) {
        if (!Double.isFinite(point.x() + point.y())) {
            throw new BadInputException("a click needs finite coordinates, got " + point.x() + ", " + point.y());
        }
        return point;
    }

    private static AnnotatedTrack withBox(AnnotatedTrack track, int frame, Box box) {
        if (!(box.width() > 0 && box.height() > 0 && Double.isFinite(box.area()))) {
            throw new BadInputException(
                    "a box needs a positive width and height, got " + box.width() + "x" + box.height());
        }
        TrackBoxes.Builder boxes = new TrackBoxes.Builder();
        Consumer<IntPredicate> copyBoxes = frameFilter -> track.boxes()
                .ifPresent(given -> IntStream.range(0, given.getTube().length())
                        .filter(i -> frameFilter.test(given.getTube().frame(i)))
                        .forEach(i -> boxes.add(
                                given.getTube().frame(i),
                                given.getTube().box(i),
                                given.getSource(i),
                                given.getScore(i))));
        copyBoxes.accept(other -> other < frame);
        boxes.add(frame, box, BoxSource.DRAWN, 1);
        copyBoxes.accept(other -> other > frame);
        return track.withBoxes(boxes.build());
    }

    private static AnnotatedTrack withRange(AnnotatedTrack track, FrameInterval frames) {
        AnnotatedTrack changed = track.withExtent(
                Stream.concat(track.extent().stream().filter(range -> !range.overlaps(frames)), Stream.of(frames))
                        .toList());
        for (int frame : changed.getLabeledFrames()) {
            if (FrameInterval.findContaining(changed.extent(), frame).isEmpty()) {
                throw new BadInputException("frames " + frames + " must include frame " + frame + ", on which this '"
                        + track.label() + "' is labeled");
            }
        }
        return changed;
    }

    private AnnotationSet renameClass(String label, String requestedName) {
        String newLabel = requireNewName(
                requestedName,
                annotations.classes().stream()
                        .filter(other -> !other.equals(label))
                        .toList());
        UnaryOperator<String> rename = other -> other.equals(label) ? newLabel : other;
        UnaryOperator<AnnotatedTrack> renameTrack =
                track -> track.withNames(track.video(), rename.apply(track.label()), track.id());
        return annotations
                .withClasses(annotations.classes().stream().map(rename).toList())
                .withTracks(annotations.tracks().stream().map(renameTrack).toList())
                .withRejections(
                        annotations.rejections().stream().map(renameTrack).toList())
                .withReviewedRanges(annotations.reviewedRanges().stream()
                        .map(range -> new ReviewedRange(
                                range.video(), range.frames(), range.label().map(rename), range.status()))
                        .toList());
    }

    private AnnotationSet deleteClass(String label) {
        if (annotations.getUsedClasses().contains(label)) {
            throw new BadInputException("the class '" + label + "' is in use; delete or relabel its labels first");
        }
        return annotations.withClasses(annotations.classes().stream()
                .filter(other -> !other.equals(label))
                .toList());
    }

    private String requireClass(String label) {
        if (!annotations.classes().contains(label)) {
            throw new EditConflictException(
                    "the class '" + label + "' has been renamed or deleted; choose a class again");
        }
        return label;
    }

    private static String requireNewName(String name, List<String> otherClasses) {
        String label = NameNormalizer.normalizeLabel(name);
        if (label.isEmpty() || label.length() > MAX_LABEL_LENGTH) {
            throw new BadInputException(
                    "a class name must have 1 to " + MAX_LABEL_LENGTH + " characters, got " + label.length());
        }
        if (label.codePoints()
                .anyMatch(codePoint ->
                        Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE)) {
            throw new BadInputException("a class name must not contain control characters");
        }
        if (label.equals(NameNormalizer.MARKER_LABEL)) {
            throw new BadInputException("the name '" + label + "' is reserved");
        }
        for (String other : otherClasses) {
            if (NameLookup.foldCase(other).equals(NameLookup.foldCase(label))) {
                throw new BadInputException("there is already a class '" + other + "'");
            }
        }
        return label;
    }

    private static EditConflictException createStaleIdError() {
        return new EditConflictException("this label has been changed in another tab or program; select it again");
    }
}
