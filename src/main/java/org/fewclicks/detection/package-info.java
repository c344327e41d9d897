/**
 * The action detector, its trainer and its model file. Start with {@link org.fewclicks.detection.ActionDetector} for
 * inference and {@link org.fewclicks.detection.ActionDetectorTrainer} for training. The stages come from {@code
 * actors}, {@code tracking} and {@code features}.
 */
package org.fewclicks.detection;
