package org.fewclicks.study.pointsupervision;

import java.util.stream.Stream;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study.Trial;
import org.fewclicks.geometry.Tube;
import org.fewclicks.proposals.Proposal;

/** Computes the metrics of one {@link PointTrial}. */
public final class PointTrialMetrics implements Trial.Completed {
    public static final double SECONDS_AN_HOUR = 3600;

    private final PointTrial trial;
    private final DetectionScores scores;

    PointTrialMetrics(Dataset data, PointTrial trial) {
        this.trial = trial;
        scores = new DetectionScores(data, trial.detections(), trial.settings().errorIou());
    }

    @Override
    public Measure measure(String name) {
        SimulatedSupervision training = trial.training();
        PseudoPointType cue = trial.settings().inference().cue();
        return scores.measure(name, metric -> switch (metric) {
            case SPEED_UP ->
                new Measure.Fixed(training.computeBoxAnnotationSeconds() / training.computeAnnotationSeconds());
            case HOURS -> new Measure.Fixed(training.computeAnnotationSeconds() / SECONDS_AN_HOUR);
            case WEIGHT ->
                new Measure.Fixed(
                        cue == PseudoPointType.NONE
                                ? Double.NaN
                                : trial.pseudoPoints().getWeight(cue));
            case MABO ->
                scores.computeMean(video -> scores.streamGroundTruth(video)
                        .mapToDouble(truth -> streamProposalTubes(video)
                                .mapToDouble(truth.tube()::iou)
                                .max()
                                .orElse(0)));
            case GOOD_PROPOSALS ->
                scores.computeMean(video -> streamProposalTubes(video)
                        .mapToDouble(tube -> scores.streamGroundTruth(video)
                                        .anyMatch(truth ->
                                                truth.tube().iou(tube) > OracleProposalSettings.LOW_IOU_THRESHOLD)
                                ? 1
                                : 0));
            default -> throw new IllegalArgumentException(name);
        });
    }

    private Stream<Tube> streamProposalTubes(int video) {
        return trial.test().get(video).proposals().stream().map(Proposal::tube);
    }
}
