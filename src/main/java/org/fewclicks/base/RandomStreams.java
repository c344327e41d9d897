package org.fewclicks.base;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Random streams derived from a seed and a key, so that no result depends on threads, order or the cache. */
public final class RandomStreams {
    private RandomStreams() {}

    /** Creates the stream of one task, such as {@code createStream(seed, "negatives", videoName)}. */
    public static SplittableRandom createStream(long seed, Object... keyParts) {
        long state = seed;
        for (Object part : keyParts) {
            for (char character : (CanonicalText.encode(part) + "\0").toCharArray()) {
                state = new SplittableRandom(state + character).nextLong();
            }
        }
        return new SplittableRandom(state);
    }

    /** Returns min(count, bound) distinct integers in [0, bound), in random order. */
    public static int[] sampleWithoutReplacement(SplittableRandom random, int bound, int count) {
        int[] pool = IntStream.range(0, bound).toArray();
        int[] sample = new int[Math.min(count, bound)];
        for (int i = 0; i < sample.length; i++) {
            int poolIndex = random.nextInt(i, bound);
            sample[i] = pool[poolIndex];
            pool[poolIndex] = pool[i];
        }
        return sample;
    }
}
