package org.fewclicks.nn;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Video;

/** The network inputs of a list of videos. Each is computed once, cached on disk, and softly referenced in memory. */
public final class InputTensorCache {
    /** Computes one input; {@code key} covers everything that the result depends on. */
    public record InputLoader(CacheKey key, Supplier<InputTensor> supplier) {
        public InputTensor loadInput(Cache cache) {
            return cache.get(STAGE, key, InputTensor.CODEC, supplier);
        }
    }

    private static final String STAGE = "clips";

    private final Size size;
    private final InputChannels channels;
    private final List<InputLoader> loaders;
    private final Cache cache;
    private final CacheKey key;
    private final AtomicReferenceArray<SoftReference<InputTensor>> loadedInputs;

    InputTensorCache(Size size, InputChannels channels, List<InputLoader> loaders, Cache cache) {
        this.size = size;
        this.channels = channels;
        this.loaders = loaders;
        this.cache = cache;
        key = CacheKey.of(loaders.stream().map(InputLoader::key).toList());
        loadedInputs = new AtomicReferenceArray<>(loaders.size());
        List<Integer> missing = listIndices().stream()
                .filter(index -> !cache.contains(STAGE, loaders.get(index).key))
                .toList();
        Parallel.map("Preparing network inputs", missing, index -> get(index).size());
    }

    /** The inputs of {@code loaders}, each of which calls {@link InputPreprocessor}. */
    public static InputTensorCache ofLoaders(List<InputLoader> loaders, Size size, Cache cache) {
        return new InputTensorCache(size, InputChannels.PIXELS_ONLY, loaders, cache);
    }

    /** The {@link InputPreprocessor} output of each video, with its tokens if there is a {@code reducer}. */
    public static InputTensorCache of(List<Video> videos, Size size, Optional<TokenReducer> reducer, Cache cache) {
        List<InputLoader> loaders = videos.stream()
                .map(video -> {
                    InputLoader pixels = new InputLoader(
                            CacheKey.of(InputPreprocessor.class, video.key(), size),
                            () -> InputPreprocessor.preprocessVideo(video, size));
                    return reducer.map(present -> present.addTokens(pixels, video))
                            .orElse(pixels);
                })
                .toList();
        return new InputTensorCache(
                size,
                new InputChannels(
                        InputPreprocessor.CHANNEL_COUNT, reducer.isPresent() ? TokenReducer.CHANNEL_COUNT : 0),
                loaders,
                cache);
    }

    public Size getSize() {
        return size;
    }

    public InputChannels getChannels() {
        return channels;
    }

    public CacheKey getCacheKey() {
        return key;
    }

    public InputTensor get(int index) {
        SoftReference<InputTensor> reference = loadedInputs.get(index);
        InputTensor input = reference == null ? null : reference.get();
        if (input == null) {
            input = loaders.get(index).loadInput(cache);
            loadedInputs.set(index, new SoftReference<>(input));
        }
        return input;
    }

    /** Applies {@code function} to each input in parallel. */
    public <T> List<T> map(String stage, Function<InputTensor, T> function) {
        return mapIndices(stage, index -> function.apply(get(index)));
    }

    public <T> List<T> mapIndices(String stage, IntFunction<T> function) {
        return Parallel.map(stage, listIndices(), function::apply);
    }

    private List<Integer> listIndices() {
        return IntStream.range(0, loaders.size()).boxed().toList();
    }
}
