package org.fewclicks.study.pointsupervision;

import java.util.List;
import java.util.function.Function;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.video.Video;

/**
 * One setting and one seed, trained and applied to the test videos.
 *
 * @param detections those of each test video
 */
record PointTrial(
        PointSettings settings,
        SimulatedSupervision training,
        PseudoPoints pseudoPoints,
        List<VideoProposals> test,
        List<List<Detection>> detections) {
    static PointTrial of(Dataset data, ProposalFeatureSet featureSet, PointSettings settings, int seed, Cache cache) {
        SimulatedSupervision training = new SimulatedSupervision(data, featureSet, settings, seed);
        Function<Video, List<PersonBox>> persons = data.persons().orElse(video -> List.of());
        PseudoPoints pseudoPoints = new PseudoPoints(training.listPointLabeled(), persons);
        ProposalRanker ranker = new ProposalRanker(training.loadModel(cache), pseudoPoints, settings.inference());
        List<VideoProposals> test = Parallel.map(
                featureSet.test(), video -> settings.oracleSettings().applyTo(video, seed));
        return new PointTrial(settings, training, pseudoPoints, test, Parallel.map(test, ranker::detect));
    }
}
