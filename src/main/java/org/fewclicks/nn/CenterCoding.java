package org.fewclicks.nn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;

/**
 * Converts between boxes, in fractions of the frame, and the output planes of {@link ActorHead}. The planes are: the
 * center logit; the x and y offset from the patch to the box's center, in units of the box's side or of one patch,
 * whichever is larger; and the logarithm of the box's width and height, in units of {@link #REFERENCE_SIDE} patches.
 */
final class CenterCoding {
    static final int OUTPUT_COUNT = 5;

    private static final double REFERENCE_SIDE = 5;

    /** The standard deviation of the Gaussian around a center, as a fraction of the box's side. */
    private static final double SIGMA_FRACTION = 1.0 / 6;

    /** Its lower limit, in patches. */
    private static final double MIN_SIGMA = 0.5;

    private static final double MIN_SCORE = 0.05;
    private static final int MAX_BOX_COUNT = 40;

    /** Beyond this many boxes, a box needs {@link #MIN_EXTRA_SCORE}. */
    private static final int BASE_BOX_COUNT = 4;

    private static final double MIN_EXTRA_SCORE = 0.15;

    /** Patches whose boxes have at least this IoU with the best one's describe the same actor. */
    private static final double DUPLICATE_IOU_THRESHOLD = 0.45;

    private CenterCoding() {}

    /** Returns the target planes. The first holds probabilities instead of logits, with each box's score on its nearest patch. */
    static float[] encodeBoxes(List<ScoredBox> boxes, Size grid) {
        int area = grid.area();
        float[] planes = new float[OUTPUT_COUNT * area];
        for (ScoredBox target : boxes) {
            Box box = target.box().scaled(grid.width(), grid.height());
            double[] logHeats = new double[area];
            Arrays.setAll(logHeats, patch -> computeLogHeat(box, getPatchCenter(patch, grid)));
            double maxLogHeat = StatUtils.max(logHeats);
            for (int patch = 0; patch < area; patch++) {
                float heat = (float) (target.score() * Math.exp(logHeats[patch] - maxLogHeat));
                if (heat > planes[patch]) {
                    Point position = getPatchCenter(patch, grid);
                    planes[patch] = heat;
                    planes[area + patch] = (float) ((box.center().x() - position.x()) / Math.max(1, box.width()));
                    planes[2 * area + patch] = (float) ((box.center().y() - position.y()) / Math.max(1, box.height()));
                    planes[3 * area + patch] = (float) Math.log(box.width() / REFERENCE_SIDE);
                    planes[4 * area + patch] = (float) Math.log(box.height() / REFERENCE_SIDE);
                }
            }
        }
        return planes;
    }

    /** Returns the boxes by descending score. Each is the weighted mean over the patches that vote for it. */
    static List<ScoredBox> decodeBoxes(float[] planes, Size grid) {
        List<ScoredBox> votes = IntStream.range(0, grid.area())
                .mapToObj(patch -> decodePatch(planes, patch, grid))
                .filter(vote -> vote.score() >= MIN_SCORE)
                .sorted(Comparator.comparingDouble(ScoredBox::score).reversed())
                .collect(Collectors.toCollection(ArrayList::new));
        List<ScoredBox> boxes = new ArrayList<>();
        while (!votes.isEmpty()
                && boxes.size() < (votes.getFirst().score() >= MIN_EXTRA_SCORE ? MAX_BOX_COUNT : BASE_BOX_COUNT)) {
            ScoredBox best = votes.removeFirst();
            Predicate<ScoredBox> isDuplicate = vote -> vote.box().iou(best.box()) >= DUPLICATE_IOU_THRESHOLD;
            Box mean = best.box();
            double weightSum = best.score() * best.score();
            for (ScoredBox vote : votes.stream().filter(isDuplicate).toList()) {
                double weight = vote.score() * vote.score();
                weightSum += weight;
                mean = mean.towards(vote.box(), weight / weightSum);
            }
            votes.removeIf(isDuplicate);
            boxes.add(new ScoredBox(mean.scaled(1.0 / grid.width(), 1.0 / grid.height()), best.score()));
        }
        return boxes;
    }

    private static ScoredBox decodePatch(float[] planes, int patch, Size grid) {
        int area = grid.area();
        double width = Math.min(grid.width(), REFERENCE_SIDE * Math.exp(planes[3 * area + patch]));
        double height = Math.min(grid.height(), REFERENCE_SIDE * Math.exp(planes[4 * area + patch]));
        Point position = getPatchCenter(patch, grid);
        double x = position.x() + planes[area + patch] * Math.max(1, width);
        double y = position.y() + planes[2 * area + patch] * Math.max(1, height);
        return new ScoredBox(
                new Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2),
                1 / (1 + Math.exp(-planes[patch])));
    }

    private static double computeLogHeat(Box box, Point position) {
        double x = (position.x() - box.center().x()) / Math.max(MIN_SIGMA, SIGMA_FRACTION * box.width());
        double y = (position.y() - box.center().y()) / Math.max(MIN_SIGMA, SIGMA_FRACTION * box.height());
        return -(x * x + y * y) / 2;
    }

    private static Point getPatchCenter(int patch, Size grid) {
        int row = patch / grid.width();
        return new Point(patch % grid.width() + 0.5, row + 0.5);
    }
}
