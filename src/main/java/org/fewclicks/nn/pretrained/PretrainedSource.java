package org.fewclicks.nn.pretrained;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.fewclicks.cache.Cache;

/** Where the pretrained models come from: the value of {@code --pretrained}. */
public sealed interface PretrainedSource {
    /** The cache, into which a missing model is downloaded. */
    PretrainedSource DEFAULT = new Download();

    /** No pretrained model is used. */
    PretrainedSource NONE = new None();

    /** The type of {@link #DEFAULT}. */
    record Download() implements PretrainedSource {
        @Override
        public Optional<ModelStore> openStore(Cache cache, Consumer<String> messages) {
            return Optional.of(ModelStore.openCache(cache, System.getenv(), messages));
        }
    }

    /** The type of {@link #NONE}. */
    record None() implements PretrainedSource {
        @Override
        public Optional<ModelStore> openStore(Cache cache, Consumer<String> messages) {
            return Optional.empty();
        }
    }

    /** A directory that {@code fewclicks models download --out} wrote. Nothing is downloaded. */
    record Directory(Path path) implements PretrainedSource {
        @Override
        public Optional<ModelStore> openStore(Cache cache, Consumer<String> messages) {
            return Optional.of(ModelStore.openDirectory(path));
        }
    }

    /** Parses {@code default}, {@code none} or the path of a directory. */
    static PretrainedSource parse(String text) {
        return switch (text) {
            case "default" -> DEFAULT;
            case "none" -> NONE;
            default -> new Directory(Path.of(text));
        };
    }

    /** Returns no store for {@link #NONE}. Downloads are announced to {@code messages}. */
    Optional<ModelStore> openStore(Cache cache, Consumer<String> messages);
}
