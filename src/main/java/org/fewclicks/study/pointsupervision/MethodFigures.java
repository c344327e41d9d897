package org.fewclicks.study.pointsupervision;

import static org.fewclicks.base.EvenSampler.selectEvenly;
import static org.fewclicks.study.pointsupervision.VisualizationSample.TRUTH_LEGEND;
import static org.fewclicks.study.pointsupervision.VisualizationSample.createOutline;
import static org.fewclicks.study.pointsupervision.VisualizationSample.formatNumber;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.NameLookup;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.VisualizationSpec;
import org.fewclicks.experiment.VisualizationSpec.FramePanel;
import org.fewclicks.experiment.VisualizationSpec.Overlay;
import org.fewclicks.experiment.VisualizationSpec.PointOverlay;
import org.fewclicks.experiment.VisualizationSpec.PolylineOverlay;
import org.fewclicks.experiment.VisualizationSpec.Row;
import org.fewclicks.experiment.VisualizationSpec.VisualizationPanel;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.proposals.Proposal;

/** The pictures that explain the method: Figures 2 to 5. */
final class MethodFigures {
    private static final int MAX_CLASS_COUNT = 24;
    private static final int PANELS_PER_ROW = 6;
    private static final String SELECTION_RULE = "The first test video of each of a few evenly spaced classes";

    private final Dataset data;

    /** The first test video of each class. */
    private final List<VisualizationSample> firstSamplePerClass;

    MethodFigures(Dataset data) {
        this.data = data;
        Map<String, VisualizationSample> byClass = new TreeMap<>();
        VisualizationSample.listSamples(data)
                .forEach(example -> byClass.putIfAbsent(example.truth().label(), example));
        firstSamplePerClass = List.copyOf(byClass.values());
    }

    VisualizationSpec createOverlapFigure(PointTrial trial) {
        return createFigure(
                SELECTION_RULE
                        + ", with the proposals of the lowest, median and highest overlap O with the box centres.",
                3,
                example -> {
                    List<FramePoint> points =
                            PointSampler.extractCenters(example.truth().tube());
                    int frame = example.getMiddleFrame();
                    List<Tube> ranked = trial.test().get(example.index()).proposals().stream()
                            .map(Proposal::tube)
                            .filter(tube -> tube.indexOf(frame) >= 0)
                            .sorted(Comparator.comparingDouble(
                                    tube -> PointOverlap.computeOverlap(tube, points, example.video())))
                            .toList();
                    return IntStream.of(0, ranked.size() / 2, ranked.size() - 1)
                            .filter(rank -> !ranked.isEmpty())
                            .mapToObj(ranked::get)
                            .map(tube -> createPanel(
                                    "O = " + formatNumber(PointOverlap.computeOverlap(tube, points, example.video())),
                                    example,
                                    frame,
                                    Stream.concat(
                                            createOutline("proposal", tube, frame),
                                            createPointOverlay("point", points, frame))));
                });
    }

    VisualizationSpec createPseudoPointFigure(PointTrial trial) {
        return createFigure(
                SELECTION_RULE + ", on the middle frame of the action.",
                3,
                example -> streamCues().map(cue -> {
                    int frame = example.getMiddleFrame();
                    Stream<Overlay> box = cue == PseudoPointType.PERSON
                            ? trial.pseudoPoints().findPersonTube(example.video()).stream()
                                    .flatMap(tube -> createOutline(NameLookup.toExternalName(cue), tube, frame))
                            : Stream.empty();
                    return createPanel(
                            getCaption(cue),
                            example,
                            frame,
                            Stream.concat(
                                    box,
                                    createPointOverlay(
                                            NameLookup.toExternalName(cue),
                                            computePoints(trial, cue, example),
                                            frame)));
                }));
    }

    VisualizationSpec createPseudoPointPathFigure(PointTrial trial) {
        return createFigure(
                SELECTION_RULE + ". Trails show where each pseudo-point has been since the frame before.",
                4,
                example -> {
                    List<Integer> frames = example.selectFrames(4);
                    return IntStream.range(0, frames.size()).mapToObj(i -> {
                        int frame = frames.get(i);
                        int previousFrame = i == 0 ? example.truth().tube().first() : frames.get(i - 1);
                        Stream<Overlay> paths = streamCues().flatMap(cue -> {
                            List<FramePoint> points = computePoints(trial, cue, example);
                            return Stream.concat(
                                    createPathOverlay(NameLookup.toExternalName(cue), points, previousFrame, frame),
                                    createPointOverlay(NameLookup.toExternalName(cue), points, frame));
                        });
                        return createPanel(
                                "frame " + frame,
                                example,
                                frame,
                                Stream.concat(
                                        createOutline(
                                                TRUTH_LEGEND, example.truth().tube(), frame),
                                        paths));
                    });
                });
    }

    VisualizationSpec createExampleFigure() {
        List<VisualizationPanel> panels = selectEvenly(firstSamplePerClass, MAX_CLASS_COUNT).stream()
                .map(example -> createPanel(
                        example.truth().label(),
                        example,
                        example.getMiddleFrame(),
                        data.test().get(example.index()).boxes().stream()
                                .flatMap(instance ->
                                        createOutline(TRUTH_LEGEND, instance.tube(), example.getMiddleFrame()))))
                .toList();
        int perRow = panels.size() <= PANELS_PER_ROW ? PANELS_PER_ROW / 2 : PANELS_PER_ROW;
        List<Row> rows = new ArrayList<>();
        for (int from = 0; from < panels.size(); from += perRow) {
            rows.add(new Row("", panels.subList(from, Math.min(panels.size(), from + perRow))));
        }
        return new VisualizationSpec("The first test video of each class, on the middle frame of the action.", rows);
    }

    private VisualizationSpec createFigure(
            String rule, int rows, Function<VisualizationSample, Stream<VisualizationPanel>> panels) {
        return new VisualizationSpec(
                rule,
                selectEvenly(firstSamplePerClass, rows).stream()
                        .map(example -> new Row(
                                example.truth().label(), panels.apply(example).toList()))
                        .toList());
    }

    private Stream<PseudoPointType> streamCues() {
        return PseudoPointType.BASIC_TYPES.stream()
                .filter(cue -> cue != PseudoPointType.PERSON || data.persons().isPresent());
    }

    private String getCaption(PseudoPointType cue) {
        return NameLookup.toExternalName(cue)
                + (cue == PseudoPointType.PERSON && data.hasSimulatedPersons() ? " (simulated)" : "");
    }

    private static List<FramePoint> computePoints(PointTrial trial, PseudoPointType cue, VisualizationSample example) {
        return trial.pseudoPoints()
                .computePoints(
                        cue, trial.test().get(example.index()), example.truth().label());
    }

    private static VisualizationPanel createPanel(
            String caption, VisualizationSample example, int frame, Stream<Overlay> overlays) {
        return new FramePanel(caption, example.video(), frame, overlays.toList());
    }

    private static Stream<Overlay> createPointOverlay(String legend, List<FramePoint> points, int frame) {
        return points.stream()
                .filter(point -> point.frame() == frame)
                .map(point -> new PointOverlay(legend, point.point()));
    }

    private static Stream<Overlay> createPathOverlay(String legend, List<FramePoint> points, int from, int to) {
        return Stream.of(points.stream()
                        .filter(point -> point.frame() >= from && point.frame() <= to)
                        .map(FramePoint::point)
                        .toList())
                .filter(path -> path.size() > 1)
                .map(path -> new PolylineOverlay(legend, path));
    }
}
