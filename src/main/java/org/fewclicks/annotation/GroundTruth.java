package org.fewclicks.annotation;

import java.util.List;

/**
 * The content of a file that detections are scored against.
 *
 * @param ignoredRegions where a detection of the same label is neither true nor false, such as a crowd
 */
public record GroundTruth(AnnotationSet annotations, List<Instance> ignoredRegions) {}
