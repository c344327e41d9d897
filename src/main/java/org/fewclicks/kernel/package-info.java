/**
 * SIMD kernels on float arrays, written with the Vector API. Each has a scalar reference in the tests. Start at
 * {@link org.fewclicks.kernel.VectorOps}; {@code SimdSpecies} states the rule that keeps results reproducible.
 */
package org.fewclicks.kernel;
