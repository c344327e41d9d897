/**
 * Feature vectors of tubes. Start with {@link org.fewclicks.features.TubeFeatureExtractor}; a new implementation must
 * be added to {@code TubeFeatureExtractorContractTest}. {@link org.fewclicks.features.FisherEncoder} also serves the
 * proposals of the point supervision study.
 */
package org.fewclicks.features;
