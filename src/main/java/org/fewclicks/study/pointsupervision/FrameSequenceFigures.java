package org.fewclicks.study.pointsupervision;

import static org.fewclicks.study.pointsupervision.VisualizationSample.TRUTH_LEGEND;
import static org.fewclicks.study.pointsupervision.VisualizationSample.createOutline;
import static org.fewclicks.study.pointsupervision.VisualizationSample.formatNumber;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.base.NameLookup;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.VisualizationSpec;
import org.fewclicks.experiment.VisualizationSpec.FramePanel;
import org.fewclicks.experiment.VisualizationSpec.Overlay;
import org.fewclicks.experiment.VisualizationSpec.Row;
import org.fewclicks.experiment.VisualizationSpec.VisualizationPanel;
import org.fewclicks.geometry.Tube;

/** The tubes that two settings pick for a test video's own class, frame by frame: Figures 8 and 12. */
final class FrameSequenceFigures {
    private static final int FRAME_COUNT = 5;
    private static final int QUANTILE_COUNT = 5;

    private final List<VisualizationSample> examples;

    FrameSequenceFigures(Dataset data) {
        examples = VisualizationSample.listSamples(data);
    }

    VisualizationSpec createAgreementFigure(PointTrial firstTrial, PointTrial secondTrial) {
        List<VisualizationSample> ranked = sortSamples(example -> computeIouGain(example, firstTrial, secondTrial));
        return new VisualizationSpec(
                "Test videos at the 10th, 30th, 50th, 70th and 90th percentile of the difference in IoU with the truth.",
                EvenSampler.selectEvenly(ranked, QUANTILE_COUNT).stream()
                        .map(example -> createRow("", example, firstTrial, secondTrial))
                        .toList());
    }

    VisualizationSpec createGainsAndFailuresFigure(PointTrial baseline, List<PointTrial> guided) {
        List<Row> rows = new ArrayList<>();
        for (PointTrial secondTrial : guided) {
            List<VisualizationSample> ranked = sortSamples(example -> computeIouGain(example, baseline, secondTrial));
            if (!ranked.isEmpty()) {
                rows.add(createRow("Best case, ", ranked.getLast(), baseline, secondTrial));
                rows.add(createRow("Worst case, ", ranked.get(0), baseline, secondTrial));
            }
        }
        return new VisualizationSpec(
                "For each cue, the test videos whose IoU with the truth it raises and lowers most.", rows);
    }

    private List<VisualizationSample> sortSamples(ToDoubleFunction<VisualizationSample> sortKey) {
        return examples.stream().sorted(Comparator.comparingDouble(sortKey)).toList();
    }

    private static Row createRow(
            String heading, VisualizationSample example, PointTrial firstTrial, PointTrial secondTrial) {
        return new Row(
                heading + example.truth().label() + ": IoU " + formatNumber(computeIou(example, firstTrial)) + " ("
                        + getLegend(firstTrial) + ") and " + formatNumber(computeIou(example, secondTrial)) + " ("
                        + getLegend(secondTrial) + ")",
                example.selectFrames(FRAME_COUNT).stream()
                        .<VisualizationPanel>map(frame -> new FramePanel(
                                "", example.video(), frame, createOverlays(example, frame, firstTrial, secondTrial)))
                        .toList());
    }

    private static List<Overlay> createOverlays(
            VisualizationSample example, int frame, PointTrial firstTrial, PointTrial secondTrial) {
        return Stream.concat(
                        createOutline(TRUTH_LEGEND, example.truth().tube(), frame),
                        Stream.of(firstTrial, secondTrial)
                                .flatMap(trial -> streamSelectedTubes(example, trial)
                                        .flatMap(tube -> createOutline(getLegend(trial), tube, frame))))
                .toList();
    }

    private static Stream<Tube> streamSelectedTubes(VisualizationSample example, PointTrial trial) {
        return DetectionScores.streamSelectedTubes(
                example.truth(), trial.detections().get(example.index()));
    }

    private static double computeIouGain(VisualizationSample example, PointTrial from, PointTrial to) {
        return computeIou(example, to) - computeIou(example, from);
    }

    private static double computeIou(VisualizationSample example, PointTrial trial) {
        return DetectionScores.computeSelectedIou(
                example.truth(), trial.detections().get(example.index()));
    }

    private static String getLegend(PointTrial trial) {
        PseudoPointType cue = trial.settings().inference().cue();
        return cue == PseudoPointType.NONE
                ? NameLookup.toExternalName(trial.settings().supervision())
                : NameLookup.toExternalName(cue);
    }
}
