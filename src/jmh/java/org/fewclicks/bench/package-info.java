/**
 * The benchmark harness: kernels, whole commands, scaling, and comparisons with reference implementations (baselines,
 * or "peers" on the command line). Start at {@link org.fewclicks.bench.BenchmarkMain}.
 */
package org.fewclicks.bench;
