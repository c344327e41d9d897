package org.fewclicks.study.pointsupervision;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.fewclicks.proposals.Proposal;

/** A proposal and its score. The factory returns the argmax, and the first of ties. */
record ScoredProposal(Proposal proposal, double score) {
    static ScoredProposal findMax(List<Proposal> proposals, IntToDoubleFunction scoreOfIndex) {
        int bestIndex = 0;
        double maxScore = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < proposals.size(); i++) {
            double score = scoreOfIndex.applyAsDouble(i);
            if (score > maxScore) {
                bestIndex = i;
                maxScore = score;
            }
        }
        return new ScoredProposal(proposals.get(bestIndex), maxScore);
    }
}
