package org.fewclicks.study.pointsupervision;

import java.util.List;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.VisualizationSpec;

/** The paper's pictures. */
enum QualitativeFigure {
    /** Figure 2. */
    @ExternalName("overlap")
    OVERLAP,
    /** Figure 3. */
    @ExternalName("pseudo-points")
    PSEUDO_POINTS,
    /** Figure 4. */
    @ExternalName("pseudo-point-paths")
    PSEUDO_POINT_PATHS,
    /** Figure 5. */
    @ExternalName("examples")
    EXAMPLES,
    /** Figure 8. */
    @ExternalName("agreement")
    AGREEMENT,
    /** Figure 12. */
    @ExternalName("gains-and-failures")
    GAINS_AND_FAILURES;

    /** @param cells the trial of each cell of the sweep */
    VisualizationSpec draw(Dataset data, List<PointTrial> cells) {
        if (cells.isEmpty()) {
            throw new BadInputException("there is nothing to draw: every cell was skipped on " + data.title());
        }
        MethodFigures methodFigures = new MethodFigures(data);
        return switch (this) {
            case OVERLAP -> methodFigures.createOverlapFigure(cells.get(0));
            case PSEUDO_POINTS -> methodFigures.createPseudoPointFigure(findPointTrial(cells));
            case PSEUDO_POINT_PATHS -> methodFigures.createPseudoPointPathFigure(findPointTrial(cells));
            case EXAMPLES -> methodFigures.createExampleFigure();
            case AGREEMENT -> new FrameSequenceFigures(data).createAgreementFigure(cells.get(0), cells.getLast());
            case GAINS_AND_FAILURES ->
                new FrameSequenceFigures(data)
                        .createGainsAndFailuresFigure(cells.get(0), cells.subList(1, cells.size()));
        };
    }

    private static PointTrial findPointTrial(List<PointTrial> cells) {
        return cells.stream()
                .filter(cell -> cell.settings().supervision() == SupervisionType.POINT)
                .findFirst()
                .orElseThrow(() -> new BadInputException("a picture of pseudo-points needs supervision=point"));
    }
}
