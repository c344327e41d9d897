/**
 * Propagates sparse boxes and clicks to all frames along optical flow, and selects the keyframes that reduce the
 * propagation error most. A keyframe is a frame that the user labeled. Start at
 * {@link org.fewclicks.labeling.propagation.AnnotationPropagator} ({@code fill}) and
 * {@link org.fewclicks.labeling.propagation.SuggestionPipeline} ({@code suggest}).
 */
package org.fewclicks.labeling.propagation;
