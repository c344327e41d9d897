package org.fewclicks.cache;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.fewclicks.base.CanonicalText;
import org.fewclicks.base.ExternalName;

/** The SHA-256 of everything that a result depends on. */
@ExternalName("Key")
public record CacheKey(@ExternalName("hex") String hex) {
    /**
     * The key of a list of inputs. A class is hashed as its bytecode and all project code that it reaches; any other
     * value as its {@code toString}, so pass keys, numbers, strings, enums, tubes, and records or lists of those.
     */
    public static CacheKey of(Object... inputs) {
        MessageDigest digest = createSha256Digest();
        for (Object input : inputs) {
            String text = String.valueOf(input instanceof Class<?> code ? BytecodeHasher.computeKey(code) : input);
            digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
        }
        return from(digest);
    }

    /**
     * A key that is stored outside the cache, or is an input of one that is. It hashes the {@link CanonicalText} of each
     * input, so it is the same in every build.
     */
    public static CacheKey ofCanonical(Object... inputs) {
        return of(Arrays.stream(inputs).map(CanonicalText::encode).toArray());
    }

    /** Hashes a file's content, ignoring its name and timestamps. */
    public static CacheKey ofFile(Path file) {
        MessageDigest digest = createSha256Digest();
        try (InputStream in = Files.newInputStream(file)) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + file, exception);
        }
        return from(digest);
    }

    /** Returns a 12-digit prefix for messages and file names. */
    public String toShortHex() {
        return hex.substring(0, 12);
    }

    private static CacheKey from(MessageDigest digest) {
        return new CacheKey(HexFormat.of().formatHex(digest.digest()));
    }

    private static MessageDigest createSha256Digest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException exception) {
            throw new AssertionError(exception);
        }
    }
}
