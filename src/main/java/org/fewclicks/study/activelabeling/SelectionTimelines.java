package org.fewclicks.study.activelabeling;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.base.NameLookup;
import org.fewclicks.experiment.VisualizationSpec;
import org.fewclicks.experiment.VisualizationSpec.Curve;
import org.fewclicks.experiment.VisualizationSpec.FrameMarkers;
import org.fewclicks.experiment.VisualizationSpec.Timeline;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.selection.GreedyApuSelector;
import org.fewclicks.nn.FrameId;
import org.fewclicks.study.activelabeling.ActiveLearningLoop.Round;
import org.fewclicks.video.Video;

/** Plots the first strategy's uncertainty and proximity before its last round, and each strategy's labeled frames. */
final class SelectionTimelines {
    private static final int VIDEO_COUNT = 3;

    private SelectionTimelines() {}

    static VisualizationSpec createSpec(
            ActiveLearningLoop loop, List<Video> videos, List<ActiveLearningSettings> strategies, int seed) {
        ActiveLearningSettings reference = strategies.get(0);
        List<Round> rounds = loop.runRounds(reference, seed);
        Round penultimate = rounds.get(Math.max(0, rounds.size() - 2));
        List<double[]> uncertainty = reference
                .frameSelector()
                .apu()
                .createUncertaintyEstimator()
                .scoreVideos(penultimate.loadNetwork(), loop.inputs(), loop.cache());
        GreedyApuSelector greedySelector = new GreedyApuSelector(
                penultimate.labels(),
                uncertainty,
                reference.frameSelector().apu().getEffectiveLambda(),
                reference.sigma());
        List<LabeledFramePool> finalLabels = strategies.stream()
                .map(strategy -> loop.runToLastRound(strategy, seed).labels())
                .toList();
        List<Integer> videosByLabelCount = IntStream.range(0, videos.size())
                .boxed()
                .sorted(Comparator.comparingInt(videoIndex -> -finalLabels.stream()
                        .mapToInt(labels -> labels.getLabels(videoIndex).size())
                        .min()
                        .orElse(0)))
                .toList();
        List<VisualizationSpec.Row> rows = videosByLabelCount.stream()
                .limit(VIDEO_COUNT)
                .map(videoIndex -> {
                    Video video = videos.get(videoIndex);
                    List<Double> proximity = IntStream.range(0, video.frameCount())
                            .mapToObj(frame -> greedySelector.getProximityTerm(new FrameId(videoIndex, frame)))
                            .toList();
                    List<Curve> curves = List.of(
                            new Curve(
                                    "uncertainty",
                                    Arrays.stream(uncertainty.get(videoIndex))
                                            .boxed()
                                            .toList()),
                            new Curve("proximity", proximity));
                    List<FrameMarkers> markers = IntStream.range(0, strategies.size())
                            .mapToObj(i -> new FrameMarkers(
                                    getSelectorName(strategies.get(i)),
                                    List.copyOf(finalLabels
                                            .get(i)
                                            .getLabels(videoIndex)
                                            .keySet())))
                            .toList();
                    return new VisualizationSpec.Row(
                            "",
                            List.of(new Timeline(
                                    "Training video " + (videoIndex + 1), video.frameCount(), curves, markers)));
                })
                .toList();
        return new VisualizationSpec(
                "The training videos with the highest minimum, over the selectors, of selected frames. The curves are what the"
                        + " first selector saw before its last round.",
                rows);
    }

    private static String getSelectorName(ActiveLearningSettings strategy) {
        return NameLookup.toExternalName(strategy.frameSelector().acquisitionFunction());
    }
}
