package org.fewclicks.evaluation;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/**
 * A baseline that ignores the video content: one fixed box and time span, reported for every class with one score. The margin of a method over it is due to the pixels.
 *
 * @param box as fractions of the frame's width and height
 * @param start as fractions of the video's length, as is {@code end}
 */
public record PriorBaseline(Box box, double start, double end) {
    private static final int BOXES_PER_INSTANCE = 8;
    private static final double MIN_STEP = 1.0 / 512;

    /** Fits the box and span with the maximum mean IoU on {@code truth}; the whole video if it is empty. */
    public static PriorBaseline fit(List<Video> videos, List<Instance> truth) {
        List<List<Instance>> instances =
                Evaluation.groupByVideo(videos.stream().map(Video::name).toList(), truth, Instance::video);
        List<Box> boxes = new ArrayList<>();
        List<Box> spans = new ArrayList<>();
        for (int i = 0; i < videos.size(); i++) {
            Video video = videos.get(i);
            for (Instance instance : instances.get(i)) {
                Tube tube = instance.tube();
                for (int k = 0; k < BOXES_PER_INSTANCE; k++) {
                    boxes.add(tube.box((int) ((k + 0.5) * tube.length() / BOXES_PER_INSTANCE))
                            .scaled(
                                    1.0 / video.size().width(),
                                    1.0 / video.size().height()));
                }
                // A span is a box of height 1, so one search serves both.
                spans.add(new Box(tube.first(), 0, tube.last() + 1.0, 1).scaled(1.0 / video.frameCount(), 1));
            }
        }
        Box span = findBestBox(spans);
        return new PriorBaseline(findBestBox(boxes), span.x1(), span.x2());
    }

    public Tube createTube(Video video) {
        int first = Math.min((int) Math.round(start * video.frameCount()), video.frameCount() - 1);
        int last = Math.max((int) Math.round(end * video.frameCount()) - 1, first);
        return Tube.still(
                first, last, box.scaled(video.size().width(), video.size().height()));
    }

    /** All scores tie, so a class's AP is its precision times its recall, independent of the order. */
    public List<Detection> createDetections(List<Video> videos, List<String> classes) {
        List<Detection> detections = new ArrayList<>();
        for (Video video : videos) {
            Tube tube = createTube(video);
            classes.forEach(label -> detections.add(Detection.of(video.name(), label, "0", tube, 1)));
        }
        return detections;
    }

    /** Coordinate ascent from the whole frame, halving the step on each plateau. */
    private static Box findBestBox(List<Box> boxes) {
        boxes.sort(TieBreakers.BOXES);
        double[] corners = {0, 0, 1, 1};
        double best = sumIous(corners, boxes);
        double step = 0.25;
        while (step >= MIN_STEP) {
            double previousBest = best;
            for (int move = 0; move < 2 * corners.length; move++) {
                double[] candidate = corners.clone();
                candidate[move / 2] = Math.clamp(candidate[move / 2] + (move % 2 == 0 ? step : -step), 0, 1);
                double iouSum = sumIous(candidate, boxes);
                if (iouSum > best) {
                    best = iouSum;
                    corners = candidate;
                }
            }
            step = best > previousBest ? step : step / 2;
        }
        return toBox(corners);
    }

    private static double sumIous(double[] corners, List<Box> boxes) {
        return boxes.stream().mapToDouble(toBox(corners)::iou).sum();
    }

    private static Box toBox(double[] corners) {
        return new Box(corners[0], corners[1], corners[2], corners[3]);
    }
}
