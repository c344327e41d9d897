package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;

/** Generates annotations that use only the given capabilities, and lists what they state for a comparison. */
public final class RandomAnnotations {
    private static final List<String> NAMES = List.of(
            "run",
            "day 1/a.b",
            "=1+1",
            "\"><track id=\"9\"/>",
            "&amp; ]]> <!--",
            "a\\\",\"b\":{",
            "50% + a%20b?c#d",
            "né 走 \uD83C\uDFC3");

    /** No track reaches the last frames, so that they can be marked as empty. */
    private static final int EMPTY_FRAME_COUNT = 3;

    private final SplittableRandom random;
    private final Set<Capability> capabilities;
    private final List<String> videos;
    private final int frameCount;

    /** Coordinates are integers within 160x100 pixels. */
    public RandomAnnotations(long seed, Set<Capability> capabilities, List<String> videos, int frameCount) {
        this.random = new SplittableRandom(seed);
        this.capabilities = capabilities;
        this.videos = videos;
        this.frameCount = frameCount;
    }

    public AnnotationSet generate() {
        boolean hasDetections = choose(Capability.DETECTIONS) && random.nextBoolean();
        boolean hasLabels = !hasDetections || choose(Capability.LABELS_WITH_DETECTIONS);
        List<AnnotatedTrack> tracks = IntStream.range(0, hasLabels ? random.nextInt(1, 6) : 0)
                .mapToObj(this::generateTrack)
                .toList();
        List<Detection> detections = IntStream.range(0, hasDetections ? random.nextInt(1, 4) : 0)
                .mapToObj(this::generateDetection)
                .toList();
        List<ReviewedRange> ranges = new ArrayList<>();
        if (hasLabels && choose(Capability.REVIEWED_RANGES)) {
            ranges.add(
                    new ReviewedRange(pick(videos), Optional.empty(), Optional.empty(), ReviewedRange.Status.REVIEWED));
            ranges.add(new ReviewedRange(
                    pick(videos),
                    Optional.of(new FrameInterval(frameCount - EMPTY_FRAME_COUNT, frameCount - 1)),
                    Optional.of(pick(NAMES)).filter(_ -> random.nextBoolean()),
                    ReviewedRange.Status.EMPTY));
        }
        return AnnotationSet.EMPTY
                .withTracks(tracks)
                .withDetections(detections)
                .withRejections(hasLabels && choose(Capability.REJECTIONS) ? List.of(generateTrack(0)) : List.of())
                .withReviewedRanges(ranges)
                .withClasses(choose(Capability.UNUSED_CLASSES) ? List.of("unused") : List.of());
    }

    /** One sorted line for each statement of {@code annotations} that {@code capabilities} can hold. */
    public static List<String> listFacts(AnnotationSet annotations, Set<Capability> capabilities) {
        List<String> facts = new ArrayList<>();
        annotations.tracks().forEach(track -> facts.addAll(listFacts("label", track, capabilities)));
        annotations.rejections().forEach(track -> facts.addAll(listFacts("rejection", track, capabilities)));
        annotations.detections().forEach(detection -> {
            AnnotatedTrack track = AnnotatedTrack.fromDetection(detection);
            Set<Capability> kept = EnumSet.of(Capability.SCORES);
            // AVA links the boxes of labels, but its detections have a score in place of the person id.
            if (capabilities.contains(Capability.TRACK_IDS)) {
                kept.addAll(List.of(Capability.TRACK_IDS, Capability.TRACKS));
            }
            kept.retainAll(capabilities);
            facts.addAll(listFacts("detection", track, kept));
        });
        annotations.reviewedRanges().forEach(range -> facts.add(range.toString()));
        if (capabilities.contains(Capability.UNUSED_CLASSES)) {
            annotations.getAllClasses().forEach(label -> facts.add("class " + label));
        }
        return facts.stream().sorted().toList();
    }

    /** Interpolated boxes are left out, since a tool derives them from the keyframes and the extent. */
    private static List<String> listFacts(String kind, AnnotatedTrack track, Set<Capability> capabilities) {
        List<String> parts = new ArrayList<>();
        track.boxes().ifPresent(boxes -> {
            for (int i = 0; i < boxes.getTube().length(); i++) {
                Box box = boxes.getTube().box(i);
                if (boxes.getSource(i) != BoxSource.INTERPOLATED) {
                    parts.add(boxes.getTube().frame(i) + ":" + formatNumbers(box.x1(), box.y1(), box.x2(), box.y2())
                            + (capabilities.contains(Capability.BOX_SOURCES) ? boxes.getSource(i) : "")
                            + (kind.equals("detection") && capabilities.contains(Capability.SCORES)
                                    ? formatNumbers(boxes.getScore(i))
                                    : ""));
                }
            }
        });
        track.points()
                .forEach(click -> parts.add(click.frame() + ":"
                        + formatNumbers(click.point().x(), click.point().y())));
        if (capabilities.contains(Capability.EXTENTS)) {
            parts.add("extent " + track.getKnownExtent());
        }
        if (capabilities.contains(Capability.ACTORS)) {
            parts.add("actor " + track.actor());
        }
        String prefix = String.join(
                " | ",
                kind,
                track.video(),
                track.label(),
                capabilities.contains(Capability.TRACK_IDS) ? track.id() : "");
        return capabilities.contains(Capability.TRACKS)
                ? List.of(prefix + parts)
                : parts.stream().map(part -> prefix + part).toList();
    }

    private static String formatNumbers(double... numbers) {
        return Arrays.toString(Arrays.stream(numbers)
                .map(number -> Math.rint(number * 1e6) / 1e6)
                .toArray());
    }

    private AnnotatedTrack generateTrack(int index) {
        AnnotatedTrack track = AnnotatedTrack.of(pick(videos), pick(NAMES), pick(NAMES) + index);
        if (choose(Capability.ACTORS)) {
            track = track.withActor(Optional.of(new AnnotatedTrack.Actor(pick(NAMES), "person")));
        }
        // Formats that are meant for training refuse sparse tracks.
        boolean mayBeSparse = capabilities.containsAll(List.of(Capability.EXTENTS, Capability.TIME_RANGES));
        List<FrameInterval> extent = generateIntervals(capabilities.contains(Capability.EXTENTS) ? 3 : 1);
        if (choose(Capability.TIME_RANGES) && random.nextBoolean()) {
            return track.withExtent(extent);
        }
        boolean isSparse = mayBeSparse && random.nextBoolean();
        boolean hasPoints = choose(Capability.POINTS);
        boolean hasBoxes = !hasPoints || random.nextBoolean();
        BoxSource otherSource = choose(Capability.BOX_SOURCES) ? BoxSource.FILLED : BoxSource.DRAWN;
        TrackBoxes.Builder boxes = new TrackBoxes.Builder();
        List<FramePoint> points = new ArrayList<>();
        for (FrameInterval interval : extent) {
            int labeledFrame = random.nextInt(interval.first(), interval.last() + 1);
            for (int frame = interval.first(); frame <= interval.last(); frame++) {
                boolean isLabeled = frame == labeledFrame || random.nextInt(4) == 0;
                if (hasBoxes && (isLabeled || !isSparse)) {
                    boxes.add(frame, generateBox(), isLabeled ? BoxSource.DRAWN : otherSource, 1);
                }
                if (hasPoints && isLabeled) {
                    points.add(new FramePoint(frame, generateBox().center()));
                }
            }
        }
        return track.withBoxes(boxes.build())
                .withPoints(points)
                .withExtent(mayBeSparse && random.nextBoolean() ? List.of() : extent);
    }

    private Detection generateDetection(int index) {
        FrameInterval frames = generateIntervals(1).getFirst();
        Tube tube = Tube.generate(frames.first(), frames.last(), _ -> generateBox());
        return new Detection(
                new Instance(pick(videos), pick(NAMES), pick(NAMES) + index, tube),
                random.ints(tube.length(), 1, 1000)
                        .mapToDouble(score -> score / 1000.0)
                        .toArray());
    }

    /** The intervals may be adjacent, and may have a single frame. */
    private List<FrameInterval> generateIntervals(int maxCount) {
        int count = random.nextInt(1, maxCount + 1);
        int maxStep = (frameCount - EMPTY_FRAME_COUNT) / (2 * count);
        List<FrameInterval> intervals = new ArrayList<>();
        int next = 0;
        for (int i = 0; i < count; i++) {
            int first = next + random.nextInt(maxStep);
            intervals.add(new FrameInterval(first, first + random.nextInt(maxStep)));
            next = intervals.getLast().last() + 1;
        }
        return intervals;
    }

    private Box generateBox() {
        int x = random.nextInt(120);
        int y = random.nextInt(60);
        return new Box(x, y, x + random.nextInt(10, 40), y + random.nextInt(10, 40));
    }

    private boolean choose(Capability capability) {
        return capabilities.contains(capability) && random.nextBoolean();
    }

    private String pick(List<String> names) {
        return names.get(random.nextInt(names.size()));
    }
}
