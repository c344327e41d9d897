package org.fewclicks.detection;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.labeling.ClickedObjectFinder;
import org.fewclicks.nn.pretrained.ObjectDetector;
import org.fewclicks.video.ChunkLayout;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoSplitter;

/** Chooses the zoom at which the annotated actors span enough of the backbone's patches. */
record ZoomSelector(
        Optional<ObjectDetector> objectDetector, Optional<Function<Video, List<PersonBox>>> persons, Cache cache) {
    static final int MAX_ZOOM = 4;

    /** The least square root of a box's area, as a fraction of the frame's shorter side, that needs no zoom. */
    private static final double MIN_ACTOR_SIDE = 0.12;

    /** The earliest instances are measured, since a video is decoded from its start. */
    private static final int MAX_SAMPLE_COUNT = 5;

    private record Sample(Video video, WeakAnnotation annotation) {
        FramePoint getClick() {
            return annotation.points().getFirst();
        }
    }

    /** Returns 1 if no actor can be measured, and never more than the resolution of the videos provides. */
    int selectZoom(List<TrainingVideo> videos) {
        List<Sample> samples = videos.stream()
                .flatMap(video -> video.annotations().stream().map(annotation -> new Sample(video.video(), annotation)))
                .filter(sample -> !sample.annotation.points().isEmpty())
                .toList();
        int maxZoom = Math.min(
                MAX_ZOOM,
                samples.stream()
                                .mapToInt(sample -> getShorterSide(sample.video))
                                .max()
                                .orElse(0)
                        / ChunkLayout.TARGET_SHORT_SIDE);
        if (maxZoom < 2) {
            return 1;
        }
        double[] sides = samples.stream()
                .sorted(Comparator.comparing(
                                (Sample sample) -> sample.annotation.boxes().isEmpty())
                        .thenComparingInt(sample -> sample.getClick().frame()))
                .limit(MAX_SAMPLE_COUNT)
                .flatMapToDouble(sample -> measureSide(sample, maxZoom).stream().mapToDouble(side -> side))
                .toArray();
        return sides.length == 0
                ? 1
                : Math.clamp((int) Math.ceil(MIN_ACTOR_SIDE / StatUtils.percentile(sides, 50)), 1, maxZoom);
    }

    private Optional<Double> measureSide(Sample sample, int maxZoom) {
        FramePoint click = sample.getClick();
        return sample.annotation
                .boxes()
                .map(tube -> tube.box(0))
                .or(() -> persons.stream()
                        .flatMap(boxes -> boxes.apply(sample.video).stream())
                        .filter(person ->
                                person.frame() == click.frame() && person.box().contains(click.point()))
                        .max(Comparator.comparingDouble(PersonBox::score))
                        .map(PersonBox::box))
                .map(box -> computeSide(box, sample.video))
                .or(() -> measureInChunk(sample))
                .or(() -> measureObject(sample.video, click, maxZoom));
    }

    /** A chunk decodes much faster than its source. */
    private Optional<Double> measureInChunk(Sample sample) {
        return objectDetector.stream()
                .flatMap(_ -> VideoSplitter.splitVideo(sample.video, 1, cache).stream())
                .filter(chunk ->
                        chunk.getSourceFrames().contains(sample.getClick().frame()))
                .findFirst()
                .flatMap(chunk -> measureObject(
                        chunk.video(),
                        sample.annotation
                                .restrictToChunk(chunk)
                                .orElseThrow()
                                .points()
                                .getFirst(),
                        1));
    }

    private Optional<Double> measureObject(Video video, FramePoint click, int zoom) {
        return objectDetector
                .map(detector -> new ClickedObjectFinder(detector, zoom, cache)
                        .findBoxes(video, click.frame(), click.point(), List.of())
                        .get(click.frame()))
                .map(box -> computeSide(box, video));
    }

    private static double computeSide(Box box, Video video) {
        return Math.sqrt(box.area()) / getShorterSide(video);
    }

    private static int getShorterSide(Video video) {
        return Math.min(video.size().width(), video.size().height());
    }
}
