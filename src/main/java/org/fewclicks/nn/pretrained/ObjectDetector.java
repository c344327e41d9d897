package org.fewclicks.nn.pretrained;

import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/** Detects objects of the COCO categories in single frames. Implementations are thread-safe. */
public interface ObjectDetector {
    /**
     * One object.
     *
     * @param category the COCO category id, from 1 to 90
     * @param score the probability of that category
     */
    record DetectedObject(Box box, int category, double score) {}

    /** Covers the implementation's class, its weights and its input size. */
    CacheKey getCacheKey();

    /** Returns the size to which frames of {@code videoSize} must be scaled. It keeps the aspect ratio. */
    Size computeInputSize(Size videoSize);

    /** Returns the objects in a frame of the {@link #computeInputSize} size, in its pixels. */
    List<DetectedObject> listObjects(Frame frame);
}
