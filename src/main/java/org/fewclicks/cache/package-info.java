/**
 * The content-addressed store of stage results. Start with {@link org.fewclicks.cache.Cache}; a
 * {@link org.fewclicks.cache.CacheKey} hashes the inputs and the compiled code of a stage.
 */
package org.fewclicks.cache;
