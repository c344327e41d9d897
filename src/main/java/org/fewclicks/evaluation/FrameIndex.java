package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * The tubes of one video, indexed by frame, so that the cost of a lookup is independent of the video length. Tubes and boxes are numbered in insertion order. Not thread-safe.
 */
final class FrameIndex {
    private static final int NONE = -1;

    private final Protocol protocol;
    private final Int2IntOpenHashMap lastBoxOnFrame = new Int2IntOpenHashMap();
    private final IntArrayList previousBoxOnFrame = new IntArrayList();
    private final List<Box> boxes = new ArrayList<>();
    private final IntArrayList tubeIndexes = new IntArrayList();
    private final IntArrayList tubeLengths = new IntArrayList();

    // Per-tube accumulators; zero between calls.
    private final DoubleArrayList iouSums = new DoubleArrayList();
    private final IntArrayList sharedFrameCounts = new IntArrayList();

    // Indexes of the tubes whose accumulators are nonzero.
    private final IntArrayList visitedTubes = new IntArrayList();

    FrameIndex(Protocol protocol, List<Tube> tubes) {
        this.protocol = protocol;
        lastBoxOnFrame.defaultReturnValue(NONE);
        tubes.forEach(this::add);
    }

    void add(Tube tube) {
        for (int i = 0; i < tube.length(); i++) {
            previousBoxOnFrame.add(lastBoxOnFrame.put(tube.frame(i), boxes.size()));
            boxes.add(tube.box(i));
            tubeIndexes.add(tubeLengths.size());
        }
        tubeLengths.add(tube.length());
        iouSums.add(0);
        sharedFrameCounts.add(0);
    }

    int getBoxCount() {
        return boxes.size();
    }

    /** Returns the boxes on {@code frame} whose IoU with {@code box} is at least {@code minIou}, highest first. */
    List<IouMatch> findMatches(int frame, Box box, double minIou) {
        List<IouMatch> matches = List.of();
        for (int boxIndex = lastBoxOnFrame.get(frame);
                boxIndex != NONE;
                boxIndex = previousBoxOnFrame.getInt(boxIndex)) {
            double iou = box.iou(boxes.get(boxIndex));
            if (Metric.meetsThreshold(iou, minIou)) {
                matches = matches.isEmpty() ? new ArrayList<>(1) : matches;
                matches.add(new IouMatch(boxIndex, iou));
            }
        }
        if (matches.size() > 1) {
            matches.sort(null);
        }
        return matches;
    }

    /** Returns the tubes whose IoU with {@code tube} is at least {@code minIou}, highest first. */
    List<IouMatch> findMatches(Tube tube, double minIou) {
        double[] iouSum = iouSums.elements();
        int[] sharedFrames = sharedFrameCounts.elements();
        for (int i = 0; i < tube.length(); i++) {
            Box box = tube.box(i);
            for (int boxIndex = lastBoxOnFrame.get(tube.frame(i));
                    boxIndex != NONE;
                    boxIndex = previousBoxOnFrame.getInt(boxIndex)) {
                int tubeIndex = tubeIndexes.getInt(boxIndex);
                iouSum[tubeIndex] += box.iou(boxes.get(boxIndex));
                if (sharedFrames[tubeIndex]++ == 0) {
                    visitedTubes.add(tubeIndex);
                }
            }
        }
        List<IouMatch> matches = new ArrayList<>(0);
        while (!visitedTubes.isEmpty()) {
            int tubeIndex = visitedTubes.popInt();
            double iou = protocol.computeTubeIou(
                    iouSum[tubeIndex],
                    sharedFrames[tubeIndex],
                    tube.length() + tubeLengths.getInt(tubeIndex) - sharedFrames[tubeIndex]);
            if (Metric.meetsThreshold(iou, minIou)) {
                matches.add(new IouMatch(tubeIndex, iou));
            }
            iouSum[tubeIndex] = 0;
            sharedFrames[tubeIndex] = 0;
        }
        matches.sort(null);
        return matches;
    }

    /** Returns the maximum IoU of {@code tube} with an indexed tube. */
    double findMaxIou(Tube tube) {
        List<IouMatch> matches = findMatches(tube, 0);
        return matches.isEmpty() ? 0 : matches.get(0).iou();
    }
}
