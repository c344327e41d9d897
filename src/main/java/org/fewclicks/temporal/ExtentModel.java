package org.fewclicks.temporal;

import java.util.List;

/**
 * Finds the extents of one class along a track.
 *
 * @param weights of the linear model whose response peaks at labeled moments; empty if the rule does not use it
 */
@SuppressWarnings("ArrayRecordComponent")
public record ExtentModel(ExtentRule rule, float[] weights) {
    /** Returns disjoint extents. */
    public List<Extent> findExtents(MomentSequence sequence) {
        return new ExtentDecoder(rule, sequence)
                .decodeExtents(rule.usesResponse() ? sequence.computeResponse(_ -> weights) : new double[0]);
    }
}
