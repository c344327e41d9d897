package org.fewclicks.labeling.propagation;

import org.fewclicks.geometry.Tube;

/**
 * A dense tube propagated from keyframes.
 *
 * @param confidence for each box, the approximate expected IoU with the ground truth; exactly 1 only on keyframes
 */
@SuppressWarnings("ArrayRecordComponent")
public record PropagatedTube(Tube tube, double[] confidence) {}
