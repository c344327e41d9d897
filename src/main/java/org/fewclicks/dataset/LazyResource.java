package org.fewclicks.dataset;

import java.util.function.Supplier;
import org.fewclicks.cache.CacheKey;

/** Labels that few studies need, so they are read on demand. {@code key} hashes their content. */
public record LazyResource<T>(CacheKey key, Supplier<T> reader) {}
