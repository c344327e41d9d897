package org.fewclicks.nn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/** Detects people in single frames. Implementations are thread-safe. */
public interface PersonDetector extends AutoCloseable {
    double MIN_SCORE = 0.02;
    int MAX_PERSON_COUNT = 5;

    /** Covers the implementation's class, its weights and its input size. */
    CacheKey getCacheKey();

    /** Returns the size to which frames of {@code videoSize} must be scaled. It keeps the aspect ratio. */
    Size computeInputSize(Size videoSize);

    /** Returns boxes by descending score, for a frame of the {@link #computeInputSize} size. */
    List<ScoredBox> detectPersons(Frame frame);

    @Override
    default void close() {}

    /** Applies {@link #MIN_SCORE}, non-maximum suppression and {@link #MAX_PERSON_COUNT}, and clips to the frame. */
    static List<ScoredBox> selectPersons(List<ScoredBox> candidates, double nmsIouThreshold, Size frameSize) {
        List<ScoredBox> maxima = new ArrayList<>();
        for (ScoredBox candidate : candidates.stream()
                .filter(person -> person.score() >= MIN_SCORE)
                .sorted(Comparator.comparingDouble(ScoredBox::score).reversed())
                .toList()) {
            if (maxima.stream().allMatch(maximum -> maximum.box().iou(candidate.box()) <= nmsIouThreshold)) {
                maxima.add(candidate);
            }
        }
        return maxima.stream()
                .filter(person -> person.box().intersection(frameSize.toBox()) > 0)
                .limit(MAX_PERSON_COUNT)
                .map(person -> new ScoredBox(clipToFrame(person.box(), frameSize), person.score()))
                .toList();
    }

    private static Box clipToFrame(Box box, Size frameSize) {
        return new Box(
                Math.max(0, box.x1()),
                Math.max(0, box.y1()),
                Math.min(frameSize.width(), box.x2()),
                Math.min(frameSize.height(), box.y2()));
    }
}
