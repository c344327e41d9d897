package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.fewclicks.annotation.Detection;
import org.fewclicks.geometry.Tube;

/** Greedy matching of one class's detections to its truth, by descending score, at all of a metric's thresholds at once. */
final class Matching {
    private static final int MISS = 0;

    /** A detection that overlaps some truth. Among equal scores, the higher IoU is matched first. */
    private record Candidate(double score, List<IouMatch> matches) implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            int order = score == other.score ? 0 : Double.compare(other.score, score);
            for (int i = 0; order == 0 && i < Math.min(matches.size(), other.matches.size()); i++) {
                order = matches.get(i).compareTo(other.matches.get(i));
            }
            return order != 0 ? order : Integer.compare(matches.size(), other.matches.size());
        }
    }

    private final Metric metric;
    private final Protocol.MatchingRule matchingRule;
    private final double minIou;
    private final Ranking.Builder ranking = new Ranking.Builder();
    private final List<Candidate> candidates = new ArrayList<>();

    /** The last of {@link #candidates} that has this target and no other. */
    private Int2ObjectMap<Candidate> lastCandidateByTarget = new Int2ObjectOpenHashMap<>();

    private Matching(Metric metric, Protocol.MatchingRule matchingRule) {
        this.metric = metric;
        this.matchingRule = matchingRule;
        minIou = metric.thresholds().get(0);
    }

    static Ranking matchTubes(PerClassData data, Metric metric, Protocol protocol, Protocol.MatchingRule matchingRule) {
        Matching matching = new Matching(metric, matchingRule);
        data.forEachVideo((video, truth, detections) -> {
            FrameIndex index = truth.isEmpty() ? null : new FrameIndex(protocol, truth);
            for (Detection detection : detections) {
                Tube tube = detection.instance().tube();
                matching.addCandidate(
                        video, detection.score(), index == null ? List.of() : index.findMatches(tube, matching.minIou));
            }
            matching.assignMatches(video, truth.size());
        });
        return matching.ranking.build();
    }

    static Ranking matchBoxes(PerClassData data, Metric metric, Protocol protocol) {
        Matching matching = new Matching(metric, protocol.matchingRule());
        data.forEachVideo((video, truth, detections) -> {
            FrameIndex index = truth.isEmpty() ? null : new FrameIndex(protocol, truth);
            for (Detection detection : detections) {
                Tube tube = detection.instance().tube();
                for (int i = 0; i < tube.length(); i++) {
                    matching.addCandidate(
                            video,
                            detection.scores()[i],
                            index == null ? List.of() : index.findMatches(tube.frame(i), tube.box(i), matching.minIou));
                }
            }
            matching.assignMatches(video, index == null ? 0 : index.getBoxCount());
        });
        return matching.ranking.build();
    }

    private void addCandidate(int video, double score, List<IouMatch> matches) {
        boolean hasOneTarget = matches.size() == 1 || matchingRule == Protocol.MatchingRule.BEST_OF_ALL;
        if (matches.isEmpty() || (hasOneTarget && isDominated(score, matches.getFirst()))) {
            ranking.add(video, score, MISS);
        } else if (hasOneTarget) {
            Candidate candidate = new Candidate(score, List.of(matches.getFirst()));
            candidates.add(candidate);
            lastCandidateByTarget.put(matches.getFirst().targetIndex(), candidate);
        } else {
            candidates.add(new Candidate(score, matches));
        }
    }

    /**
     * Whether a candidate with a higher score has the same single target at all thresholds that {@code match} meets.
     * That target is then matched before this detection's turn, so most duplicates need no sorting.
     */
    private boolean isDominated(double score, IouMatch match) {
        Candidate rival = lastCandidateByTarget.get(match.targetIndex());
        return rival != null
                && rival.score() > score
                && metric.getThresholdMask(rival.matches().getFirst().iou()) >= metric.getThresholdMask(match.iou());
    }

    /** Matches the candidates of {@code video} to its truth. Each bit mask has one bit per threshold. */
    private void assignMatches(int video, int truthCount) {
        if (truthCount == 0) {
            return;
        }
        ranking.addTruths(video, truthCount);
        int[] matchedThresholds = new int[truthCount];
        candidates.sort(null);
        for (Candidate candidate : candidates) {
            int hits = MISS;
            for (IouMatch match : candidate.matches()) {
                int newlyMatched =
                        metric.getThresholdMask(match.iou()) & ~matchedThresholds[match.targetIndex()] & ~hits;
                matchedThresholds[match.targetIndex()] |= newlyMatched;
                hits |= newlyMatched;
            }
            ranking.add(video, candidate.score(), hits);
        }
        candidates.clear();
        lastCandidateByTarget = new Int2ObjectOpenHashMap<>();
    }
}
