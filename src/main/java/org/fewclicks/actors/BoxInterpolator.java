package org.fewclicks.actors;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.fewclicks.geometry.Box;
import org.fewclicks.nn.ScoredBox;

/**
 * Estimates the boxes between two sampled frames. Boxes are matched one to one, greedily, and a matched pair is
 * interpolated linearly. An unmatched box is repeated on the half of the interval that is nearer to it.
 */
final class BoxInterpolator {
    /** Boxes are compared at twice their size, so that an actor who moves by a whole box width still matches. */
    private static final double MARGIN_FRACTION = 0.5;

    private static final double MIN_MATCH_IOU = 0.2;

    private record Match(ScoredBox start, ScoredBox end, double iou) {
        /** The scores keep a confident box from being matched with a weak duplicate that overlaps it more. */
        double computeAffinity() {
            return iou * start.score() * end.score();
        }
    }

    private final List<Match> matches = new ArrayList<>();
    private final List<ScoredBox> unmatchedStartBoxes;
    private final List<ScoredBox> unmatchedEndBoxes;

    BoxInterpolator(List<ScoredBox> startBoxes, List<ScoredBox> endBoxes) {
        unmatchedStartBoxes = new ArrayList<>(startBoxes);
        unmatchedEndBoxes = new ArrayList<>(endBoxes);
        List<Match> candidates = startBoxes.stream()
                .flatMap(start -> endBoxes.stream()
                        .map(end -> new Match(start, end, addMargin(start.box()).iou(addMargin(end.box())))))
                .filter(match -> match.iou >= MIN_MATCH_IOU)
                .sorted(Comparator.comparingDouble(Match::computeAffinity).reversed())
                .toList();
        for (Match match : candidates) {
            if (unmatchedStartBoxes.contains(match.start) && unmatchedEndBoxes.contains(match.end)) {
                unmatchedStartBoxes.remove(match.start);
                unmatchedEndBoxes.remove(match.end);
                matches.add(match);
            }
        }
    }

    /** Adds the boxes on every frame between those of {@code samples}, which maps frame indices to boxes. */
    static NavigableMap<Integer, List<ScoredBox>> interpolateSamples(NavigableMap<Integer, List<ScoredBox>> samples) {
        NavigableMap<Integer, List<ScoredBox>> boxesByFrame = new TreeMap<>(samples);
        samples.forEach((endIndex, endBoxes) -> {
            Map.Entry<Integer, List<ScoredBox>> start = samples.lowerEntry(endIndex);
            if (start != null) {
                BoxInterpolator interpolator = new BoxInterpolator(start.getValue(), endBoxes);
                int stride = endIndex - start.getKey();
                for (int offset = 1; offset < stride; offset++) {
                    boxesByFrame.put(start.getKey() + offset, interpolator.interpolateBoxes((double) offset / stride));
                }
            }
        });
        return boxesByFrame;
    }

    /** Returns the boxes at {@code fraction} of the interval, from 0 to 1, by descending score. */
    List<ScoredBox> interpolateBoxes(double fraction) {
        List<ScoredBox> boxes = new ArrayList<>(fraction <= 0.5 ? unmatchedStartBoxes : unmatchedEndBoxes);
        for (Match match : matches) {
            boxes.add(new ScoredBox(
                    match.start.box().towards(match.end.box(), fraction),
                    match.start.score() + fraction * (match.end.score() - match.start.score())));
        }
        boxes.sort(Comparator.comparingDouble(ScoredBox::score).reversed());
        return boxes;
    }

    private static Box addMargin(Box box) {
        double marginX = MARGIN_FRACTION * box.width();
        double marginY = MARGIN_FRACTION * box.height();
        return new Box(box.x1() - marginX, box.y1() - marginY, box.x2() + marginX, box.y2() + marginY);
    }
}
