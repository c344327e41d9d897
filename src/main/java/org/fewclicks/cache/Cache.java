package org.fewclicks.cache;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.fewclicks.base.AtomicFiles;

/**
 * Stage results on disk, addressed by the hash of their inputs. An entry is written atomically and ends in a checksum,
 * so processes can share a cache without locks, and a corrupt entry is recomputed.
 */
public record Cache(Path root) {
    /** {@code $FEWCLICKS_CACHE}, else {@code $XDG_CACHE_HOME/fewclicks}, else {@code ~/.cache/fewclicks}. */
    public static Cache from(Map<String, String> environment) {
        return new Cache(getPathVariable(environment, "FEWCLICKS_CACHE")
                .or(() -> getPathVariable(environment, "XDG_CACHE_HOME").map(home -> home.resolve("fewclicks")))
                .orElseGet(() -> getPathVariable(environment, "HOME")
                        .orElse(Path.of(System.getProperty("user.home")))
                        .resolve(".cache/fewclicks")));
    }

    /** Returns the stored result, or computes and stores it. {@code key} must cover the stage's code and inputs. */
    public <T> T get(String stage, CacheKey key, Codec<T> codec, Supplier<T> compute) {
        return find(stage, key, codec).orElseGet(() -> {
            T result = compute.get();
            put(stage, key, codec, result);
            return result;
        });
    }

    public <T> Optional<T> find(String stage, CacheKey key, Codec<T> codec) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(getEntryFile(stage, key)));
            int length = bytes.limit() - Integer.BYTES;
            if (length < 0 || bytes.getInt(length) != computeChecksum(key, bytes.slice(0, length))) {
                return Optional.empty();
            }
            return Optional.of(new BinaryReader(bytes.order(ByteOrder.LITTLE_ENDIAN)).get(codec));
        } catch (IOException exception) {
            // The entry is absent or unreadable: on NFS, a handle goes stale when another host replaces the file.
            return Optional.empty();
        }
    }

    public <T> void put(String stage, CacheKey key, Codec<T> codec, T result) {
        ByteBuffer bytes = new BinaryWriter().put(codec, result).toByteBuffer();
        byte[] checksum = ByteBuffer.allocate(Integer.BYTES)
                .putInt(computeChecksum(key, bytes.duplicate()))
                .array();
        AtomicFiles.writeImmediately(getEntryFile(stage, key), temporaryFile -> {
            try (OutputStream out = Files.newOutputStream(temporaryFile)) {
                out.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
                out.write(checksum);
            }
        });
    }

    /** Whether the entry exists; its checksum is not verified. */
    public boolean contains(String stage, CacheKey key) {
        return Files.exists(getEntryFile(stage, key));
    }

    /** Returns the directory for a stage whose result consists of files, such as rendered videos. */
    public Path getDirectory(String stage, CacheKey key) {
        return root.resolve(stage).resolve(key.hex());
    }

    private Path getEntryFile(String stage, CacheKey key) {
        return root.resolve(stage).resolve(key.hex() + ".entry");
    }

    /** Includes the key, so that a file of zeros or another entry's content fails verification. */
    private static int computeChecksum(CacheKey key, ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue() ^ key.hex().hashCode();
    }

    private static Optional<Path> getPathVariable(Map<String, String> environment, String variable) {
        return Optional.ofNullable(environment.get(variable))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
