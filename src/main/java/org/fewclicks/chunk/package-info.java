/**
 * {@link org.fewclicks.chunk.ChunkContext} gives the stages of the detector the label-independent data of a video
 * chunk, and caches their results.
 */
package org.fewclicks.chunk;
