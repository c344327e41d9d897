package org.fewclicks.labeling;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;
import org.fewclicks.study.activelabeling.AnnotationOracle;

/** Labels for videos without actions, for tests that depend only on which frames are labeled. */
public final class LabelFixtures {
    private LabelFixtures() {}

    public static AnnotationOracle createOracle(int... frameCounts) {
        return new AnnotationOracle(
                CacheKey.of(Arrays.toString(frameCounts)),
                Arrays.stream(frameCounts)
                        .mapToObj(frameCount -> new AnnotationOracle.FrameGroundTruth(
                                Collections.nCopies(frameCount, List.<InstanceRegion>of())))
                        .toList());
    }

    public static LabeledFramePool createPool(int[] frameCounts, FrameId... labeledFrames) {
        AnnotationOracle oracle = createOracle(frameCounts);
        return oracle.labelFrames(oracle.createEmptyPool(), List.of(labeledFrames));
    }
}
