package org.fewclicks.labeling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Raster;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.pretrained.ObjectDetector;
import org.fewclicks.nn.pretrained.ObjectDetector.DetectedObject;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;

/**
 * Finds the object under a click with an {@link ObjectDetector}, whose output is cached frame by frame.
 *
 * @param zoom the detector sees a window around the click that is this many times smaller than the frame
 */
public record ClickedObjectFinder(ObjectDetector detector, int zoom, Cache cache) {
    /** COCO's ids of person and the vehicles. */
    private static final int MAX_VEHICLE_CATEGORY = 9;

    private static final int MIN_ANIMAL_CATEGORY = 16;
    private static final int MAX_ANIMAL_CATEGORY = 25;

    /** The prior of a category that seldom acts, such as the couch or the racket under a click on a person. */
    private static final double INANIMATE_PRIOR = 0.2;

    /** The standard deviation of a click around a box's center, as a fraction of the box's side. */
    private static final double CLICK_SIGMA = 0.2;

    /** The product of score, prior and click likelihood that an object needs. */
    private static final double MIN_MATCH_SCORE = 0.03;

    /** The IoU from which objects on adjacent sampled frames are the same. */
    private static final double MIN_LINK_IOU = 0.3;

    private static final double MIN_SIMILAR_SCORE = 0.7;
    private static final double MAX_SIMILAR_AREA_RATIO = 2.5;

    private static final Codec<List<DetectedObject>> CODEC = new Codec<DetectedObject>(
                    (out, object) -> out.put(Codecs.BOX, object.box())
                            .putInt(object.category())
                            .putDouble(object.score()),
                    in -> new DetectedObject(in.get(Codecs.BOX), in.getInt(), in.getDouble()))
            .toListCodec();

    /**
     * Returns the box of the object under {@code click} on {@code frame}, and on each of {@code adjacentFrames} where
     * it is found again. Returns no boxes if no object matches the click.
     */
    public NavigableMap<Integer, Box> findBoxes(Video video, int frame, Point click, List<Integer> adjacentFrames) {
        NavigableMap<Integer, Box> boxes = new TreeMap<>();
        selectObject(detectObjects(video, frame, click), click).ifPresent(clicked -> {
            boxes.put(frame, clicked.box());
            for (int adjacentFrame : adjacentFrames) {
                linkObject(detectObjects(video, adjacentFrame, click), clicked)
                        .ifPresent(linked -> boxes.put(adjacentFrame, linked.box()));
            }
        });
        return boxes;
    }

    /** The other objects on {@code frame} that have the category, and about the size, of the one found at {@code box}. */
    public List<Box> findSimilarBoxes(Video video, int frame, Point click, Box box) {
        return selectSimilarObjects(detectObjects(video, frame, click), box).stream()
                .map(DetectedObject::box)
                .toList();
    }

    static List<DetectedObject> selectSimilarObjects(List<DetectedObject> objects, Box box) {
        List<DetectedObject> selected = objects.stream()
                .filter(object -> object.box().equals(box))
                .limit(1)
                .collect(Collectors.toCollection(ArrayList::new));
        if (selected.isEmpty()) {
            return List.of();
        }
        objects.stream()
                .filter(object -> object.category() == selected.getFirst().category()
                        && object.score() >= MIN_SIMILAR_SCORE
                        && Math.abs(Math.log(object.box().area() / box.area())) <= Math.log(MAX_SIMILAR_AREA_RATIO))
                .sorted(Comparator.comparingDouble(DetectedObject::score).reversed())
                .forEachOrdered(object -> {
                    if (selected.stream().allMatch(other -> other.box().iou(object.box()) < MIN_LINK_IOU)) {
                        selected.add(object);
                    }
                });
        return selected.subList(1, selected.size());
    }

    static Optional<DetectedObject> selectObject(List<DetectedObject> objects, Point click) {
        return objects.stream()
                .filter(object -> computeMatchScore(object, click) >= MIN_MATCH_SCORE)
                .max(Comparator.comparingDouble(object -> computeMatchScore(object, click)));
    }

    static Optional<DetectedObject> linkObject(List<DetectedObject> objects, DetectedObject clicked) {
        return objects.stream()
                .filter(object ->
                        object.category() == clicked.category() && object.box().iou(clicked.box()) >= MIN_LINK_IOU)
                .max(Comparator.comparingDouble(
                        object -> object.score() * object.box().iou(clicked.box())));
    }

    private static double computeMatchScore(DetectedObject object, Point click) {
        Box box = object.box();
        double x = (click.x() - box.center().x()) / (CLICK_SIGMA * box.width());
        double y = (click.y() - box.center().y()) / (CLICK_SIGMA * box.height());
        int category = object.category();
        boolean isAnimate = category <= MAX_VEHICLE_CATEGORY
                || (category >= MIN_ANIMAL_CATEGORY && category <= MAX_ANIMAL_CATEGORY);
        return object.score() * (isAnimate ? 1 : INANIMATE_PRIOR) * Math.exp(-(x * x + y * y) / 2);
    }

    /** In the pixels of {@code video}. */
    private List<DetectedObject> detectObjects(Video video, int frame, Point click) {
        Size inputSize = detector.computeInputSize(video.size());
        Size frameSize = new Size(zoom * inputSize.width(), zoom * inputSize.height());
        double scaleX = (double) video.size().width() / frameSize.width();
        double scaleY = (double) video.size().height() / frameSize.height();
        int x = Math.clamp(
                Math.round(click.x() / scaleX) - inputSize.width() / 2, 0, frameSize.width() - inputSize.width());
        int y = Math.clamp(
                Math.round(click.y() / scaleY) - inputSize.height() / 2, 0, frameSize.height() - inputSize.height());
        CacheKey frameKey = CacheKey.of(Video.class, detector.getCacheKey(), video.key(), frame);
        return cache
                .get("objects", zoom == 1 ? frameKey : CacheKey.of(frameKey, Raster.class, zoom, x, y), CODEC, () -> {
                    byte[] bgr = video.readFrames(frameSize, List.of(frame))
                            .firstEntry()
                            .getValue()
                            .bgr();
                    return detector.listObjects(
                            new Frame(inputSize, new Raster(frameSize, 3, bgr).crop(x, y, inputSize)));
                })
                .stream()
                .map(object -> {
                    Box box = object.box();
                    return new DetectedObject(
                            new Box(x + box.x1(), y + box.y1(), x + box.x2(), y + box.y2())
                                    .scaled(scaleX, scaleY)
                                    .clampToFrame(video.size()),
                            object.category(),
                            object.score());
                })
                .toList();
    }
}
