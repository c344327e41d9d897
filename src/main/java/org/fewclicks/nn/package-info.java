/**
 * Neural networks; the only package that uses DJL. {@link org.fewclicks.nn.SegmentationModel} and
 * {@link org.fewclicks.nn.SegmentationTrainer} run and train the actor segmentation network,
 * {@link org.fewclicks.nn.ActorHead} finds actors in a backbone's tokens, and
 * {@link org.fewclicks.nn.YoloxDetector} runs a pretrained person detector.
 */
package org.fewclicks.nn;
