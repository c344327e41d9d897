package org.fewclicks.cache;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Records the content of files that a stage writes, so that a rerun can skip those that are still intact. */
public record FileLedger(Cache cache, String stage) {
    private static final Codec<String> CODEC = new Codec<>(BinaryWriter::putString, BinaryReader::getString);

    /** Whether {@code file} has the content that was recorded under {@code key}. */
    public boolean isIntact(CacheKey key, Path file) {
        return Files.exists(file)
                && cache.find(stage, key, CODEC)
                        .equals(Optional.of(CacheKey.ofFile(file).hex()));
    }

    public void recordFile(CacheKey key, Path file) {
        cache.put(stage, key, CODEC, CacheKey.ofFile(file).hex());
    }
}
