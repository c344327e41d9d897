package org.fewclicks.study.activelabeling;

import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/** Maps tubes to the unit vectors from which {@link TubeClassifierTrainer} learns their classes. */
interface TubeEncoder {
    /** Covers the implementation's class and everything that it has learned. */
    CacheKey getCacheKey();

    int getDimension();

    /** Returns one vector for each of {@code tubes}. */
    float[][] encodeTubes(Video video, List<Tube> tubes);
}
