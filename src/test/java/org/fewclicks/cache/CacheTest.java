package org.fewclicks.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.RandomArrays;
import org.fewclicks.trajectories.DenseTrajectories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
    private static final Codec<String> TEXT = new Codec<>(BinaryWriter::putString, BinaryReader::getString);
    private static final CacheKey KEY = CacheKey.of(1);

    @TempDir
    Path directory;

    @Test
    void aResultIsComputedOnceForEachStageAndKey() {
        AtomicInteger computeCount = new AtomicInteger();
        Supplier<String> compute = () -> "résultat " + computeCount.incrementAndGet();

        assertThat(new Cache(directory).contains("a", KEY)).isFalse();
        assertThat(new Cache(directory).get("a", KEY, TEXT, compute)).isEqualTo("résultat 1");
        assertThat(new Cache(directory).get("a", KEY, TEXT, compute)).isEqualTo("résultat 1");
        assertThat(new Cache(directory).get("b", KEY, TEXT, compute)).isEqualTo("résultat 2");
        assertThat(new Cache(directory).get("a", CacheKey.of(2), TEXT, compute)).isEqualTo("résultat 3");
    }

    @Test
    void aCorruptEntryIsRecomputed() throws IOException {
        Cache cache = new Cache(directory);
        cache.put("a", KEY, TEXT, "whole");
        cache.put("a", CacheKey.of(2), TEXT, "another's");
        byte[] originalBytes = Files.readAllBytes(getEntryFile(KEY));
        List<byte[]> damaged = new ArrayList<>(
                List.of(new byte[originalBytes.length], Files.readAllBytes(getEntryFile(CacheKey.of(2)))));
        for (int offset = 0; offset < originalBytes.length; offset++) {
            byte[] flipped = originalBytes.clone();
            flipped[offset] ^= 1;
            damaged.add(flipped);
            damaged.add(Arrays.copyOf(originalBytes, offset));
        }

        for (byte[] bytes : damaged) {
            Files.write(getEntryFile(KEY), bytes);
            assertThat(cache.get("a", KEY, TEXT, () -> "again")).isEqualTo("again");
        }
        assertThat(cache.find("a", KEY, TEXT)).contains("again");
    }

    @Test
    void valuesRoundTripExactly() {
        Tube tube = new Tube.Builder()
                .add(2, new Box(0.1, 0.2, 3, 4))
                .add(7, new Box(-1, 0, 1e-9, Math.PI))
                .build();
        Mask mask = new Mask(new Size(9, 7), BitSet.valueOf(new long[] {0x1234_5678_9L}));
        float[][] rows = new RandomArrays(1).nextMatrix(3, 5000);

        assertThat(roundTrip(Codecs.TUBE.toListCodec(), List.of(tube, tube))).containsExactly(tube, tube);
        assertThat(roundTrip(Codecs.MASK, mask)).isEqualTo(mask);
        assertThat(roundTrip(Codecs.ROWS, rows)).isDeepEqualTo(rows);
    }

    @Test
    void keysDistinguishInputsAndHashOnlyFileContent() throws IOException {
        CacheKey file = CacheKey.ofFile(Files.writeString(directory.resolve("one"), "same"));

        assertThat(List.of(
                        CacheKey.of("ab", "c"),
                        CacheKey.of("a", "bc"),
                        CacheKey.of("abc"),
                        CacheKey.of("c", "ab"),
                        CacheKey.of()))
                .doesNotHaveDuplicates();
        assertThat(CacheKey.ofFile(Files.writeString(directory.resolve("two"), "same")))
                .isEqualTo(file);
        assertThat(CacheKey.ofFile(Files.writeString(directory.resolve("one"), "sane")))
                .isNotEqualTo(file);
    }

    @Test
    void aStagesKeyCoversTheCodeThatItReachesAndNoLaterStage() {
        assertThat(BytecodeHasher.findReachableClasses(DenseTrajectories.class).keySet())
                .contains("org/fewclicks/kernel/CartesianToPolar", "org/fewclicks/flow/Farneback$Level")
                .contains("org/fewclicks/video/Decoder")
                .doesNotContain("org/fewclicks/learn/Gmm", "org/fewclicks/study/pointsupervision/ProposalMining");
    }

    @Test
    void theEnvironmentSelectsTheDirectory() {
        assertThat(Cache.from(Map.of("FEWCLICKS_CACHE", "/a", "XDG_CACHE_HOME", "/b"))
                        .root())
                .isEqualTo(Path.of("/a"));
        assertThat(Cache.from(Map.of("FEWCLICKS_CACHE", "", "XDG_CACHE_HOME", "/b"))
                        .root())
                .isEqualTo(Path.of("/b/fewclicks"));
        assertThat(Cache.from(Map.of("HOME", "/c")).root()).isEqualTo(Path.of("/c/.cache/fewclicks"));
    }

    private Path getEntryFile(CacheKey key) {
        return directory.resolve("a").resolve(key.hex() + ".entry");
    }

    private <T> T roundTrip(Codec<T> codec, T value) {
        new Cache(directory).put("a", KEY, codec, value);
        return new Cache(directory).find("a", KEY, codec).orElseThrow();
    }
}
