package org.fewclicks.nn.pretrained;

import java.util.SplittableRandom;
import org.apache.commons.codec.digest.DigestUtils;
import org.fewclicks.cache.Cache;

/** A model of 2.5 MB of random bytes. As a program, it fetches that model into the cache. */
public final class FakeModel {
    static final byte[] CONTENT = createContent(1);
    static final PretrainedModel MODEL =
            new PretrainedModel("maker", "tiny", "abc123", CONTENT.length, DigestUtils.sha256Hex(CONTENT), "MIT");

    private FakeModel() {}

    public static void main(String[] args) {
        ModelStore.openCache(Cache.from(System.getenv()), System.getenv(), System.out::println)
                .fetchWeights(MODEL);
    }

    static byte[] createContent(long seed) {
        byte[] content = new byte[2_500_000];
        new SplittableRandom(seed).nextBytes(content);
        return content;
    }
}
