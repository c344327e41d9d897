/**
 * Benchmark data sets and users' video directories. {@link org.fewclicks.dataset.Datasets} detects a directory's
 * layout, and one {@link org.fewclicks.dataset.DatasetReader} per benchmark lists its videos, splits and annotations.
 */
package org.fewclicks.dataset;
