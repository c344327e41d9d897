package org.fewclicks.bench;

import java.io.IOException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preset;
import org.fewclicks.detection.DetectorSettings;
import org.fewclicks.evaluation.EvaluationComparison;
import org.fewclicks.features.FisherComparison;
import org.fewclicks.labeling.selection.ApuComparison;
import org.fewclicks.learn.GmmComparison;
import org.fewclicks.nn.pretrained.DetrComparison;
import org.fewclicks.nn.pretrained.DetrDetector;
import org.fewclicks.nn.pretrained.DinoComparison;
import org.fewclicks.study.pointsupervision.MiningComparison;
import org.fewclicks.trajectories.TrajectoryComparison;
import org.fewclicks.trajectories.TrajectorySettings;

/** The jobs that are compared with a baseline, each with its target speedup. */
public enum BenchmarkCase {
    @ExternalName("gmm")
    GMM("VLFeat", 4),
    @ExternalName("fisher")
    FISHER("VLFeat", 4),
    @ExternalName("proposal-fisher")
    PROPOSAL_FISHER("VLFeat", 30),
    @ExternalName("mining")
    MINING("LIBLINEAR", 10),
    @ExternalName("evaluate")
    EVALUATE("NumPy", 3),
    @ExternalName("apu")
    APU("naive APU", 5),
    @ExternalName("detr")
    DETR("transformers", 1.3),
    @ExternalName("dino")
    DINO("transformers", 2),
    @ExternalName("trajectories-detector")
    TRAJECTORIES_DETECTOR("Wang's C++", 10),
    @ExternalName("trajectories")
    TRAJECTORIES("Wang's C++", 10),
    @ExternalName("trajectories-paper")
    TRAJECTORIES_PAPER("Wang's C++", 2);

    public final String baselineName;
    public final double targetSpeedup;

    BenchmarkCase(String baselineName, double targetSpeedup) {
        this.baselineName = baselineName;
        this.targetSpeedup = targetSpeedup;
    }

    BaselineComparison createComparison(boolean large) throws IOException {
        return switch (this) {
            case TRAJECTORIES_DETECTOR ->
                new TrajectoryComparison(
                        BenchmarkInputs.selectVideos(large ? 10 : 2),
                        DetectorSettings.of(Preset.DEFAULT).trajectories());
            case TRAJECTORIES ->
                new TrajectoryComparison(
                        BenchmarkInputs.selectVideos(large ? 10 : 2), TrajectorySettings.of(Preset.DEFAULT));
            case TRAJECTORIES_PAPER ->
                new TrajectoryComparison(
                        BenchmarkInputs.selectVideos(large ? 10 : 2), TrajectorySettings.of(Preset.PAPER));
            case GMM -> new GmmComparison(BenchmarkInputs.loadTrajectories(large ? 100_000 : 10_000));
            case FISHER -> FisherComparison.ofOneSet(BenchmarkInputs.loadTrajectories(large ? 100_000 : 10_000));
            case PROPOSAL_FISHER -> FisherComparison.ofProposals(BenchmarkInputs.selectVideos(large ? 10 : 2));
            case MINING -> large ? new MiningComparison(10, 200, 2048) : new MiningComparison(6, 60, 960);
            case EVALUATE -> new EvaluationComparison(large ? 500_000 : 50_000);
            case APU -> new ApuComparison(large ? 80 : 8);
            case DINO -> new DinoComparison(BenchmarkInputs.selectVideos(large ? 24 : 4));
            case DETR ->
                new DetrComparison(BenchmarkInputs.selectVideos(6), large ? DetrDetector.DEFAULT_INPUT_SIDE : 288);
        };
    }
}
