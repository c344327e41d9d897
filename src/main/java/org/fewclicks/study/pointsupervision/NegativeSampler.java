package org.fewclicks.study.pointsupervision;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.geometry.Tube;
import org.fewclicks.learn.Svm;
import org.fewclicks.proposals.Proposal;

/** Samples negatives: random proposals of each training video, for every action that the video does not contain. */
final class NegativeSampler {
    /** A proposal of a positive video can be a negative if its IoU with each positive tube is below this. */
    private static final double MAX_NEGATIVE_IOU = 0.1;

    private final List<? extends ProposalTrainingVideo> videos;
    private final LearningSettings settings;
    private final long seed;
    private final List<List<Proposal>> sampled;

    NegativeSampler(List<? extends ProposalTrainingVideo> videos, LearningSettings settings, long seed) {
        this.videos = videos;
        this.settings = settings;
        this.seed = seed;
        sampled = videos.stream()
                .map(video -> sampleProposals(video, video.candidates().proposals(), settings.negatives()))
                .toList();
    }

    /** An unsolved SVM with the negatives of one action, from the videos whose index passes the filter. */
    Svm createSvm(String label, IntPredicate videoFilter) {
        int dimension = videos.get(0).candidates().proposals().get(0).vector().size();
        Svm svm = new Svm(dimension, settings.lambda(), RandomStreams.createStream(seed, "svm", label));
        for (int i = 0; i < videos.size(); i++) {
            if (videoFilter.test(i) && !videos.get(i).labels().contains(label)) {
                sampled.get(i).forEach(proposal -> svm.add(proposal.vector(), false));
            }
        }
        return svm;
    }

    /** Adds up to {@code count} proposals of the video that miss all of its positives; none if it has no positive. */
    void addInVideoNegatives(Svm svm, ProposalTrainingVideo video, List<Proposal> positives, int count) {
        if (positives.isEmpty()) {
            return;
        }
        List<Tube> tubes = positives.stream().map(Proposal::tube).toList();
        List<Proposal> misses = video.candidates().proposals().stream()
                .filter(proposal -> proposal.computeMaxIou(tubes) < MAX_NEGATIVE_IOU)
                .toList();
        sampleProposals(video, misses, count).forEach(proposal -> svm.add(proposal.vector(), false));
    }

    private List<Proposal> sampleProposals(ProposalTrainingVideo video, List<Proposal> proposals, int count) {
        String name = video.candidates().video().name();
        return Arrays.stream(RandomStreams.sampleWithoutReplacement(
                        RandomStreams.createStream(seed, "negatives", name), proposals.size(), count))
                .mapToObj(proposals::get)
                .toList();
    }
}
