package org.fewclicks.study.pointsupervision;

import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.labeling.AnnotationCost;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.proposals.PipelineSettings;

/**
 * The settings of the point supervision study.
 *
 * @param errorIou the minimum IoU of a correct detection in the error diagnosis
 */
public record PointSettings(
        @ExternalName("supervision") SupervisionType supervision,
        PointSampler pointSampler,
        InferenceSettings inference,
        OracleProposalSettings oracleSettings,
        LearningSettings learning,
        @ExternalName("proposals") ProposalSource proposals,
        PipelineSettings pipeline,
        AnnotationCost cost,
        @ExternalName("error-iou") double errorIou) {
    /** The source of the proposals. */
    public enum ProposalSource {
        /** Computed by {@link org.fewclicks.proposals.Apt}. */
        @ExternalName("apt")
        APT,
        /** Read from the data set's {@code proposals} directory. */
        @ExternalName("files")
        FILES
    }

    public PointSettings {
        Preconditions.checkRange("error-iou", errorIou, 0.1, 1);
        if (inference.needsPoints() && supervision != SupervisionType.POINT) {
            throw new BadInputException("cue and temporal learn from training points, so they need supervision=point,"
                    + " not " + NameLookup.toExternalName(supervision));
        }
    }

    public static PointSettings of(Preset preset) {
        return new PointSettings(
                SupervisionType.POINT,
                new PointSampler(1, 0),
                InferenceSettings.of(preset),
                OracleProposalSettings.NONE,
                LearningSettings.of(preset),
                ProposalSource.APT,
                PipelineSettings.of(preset),
                AnnotationCost.PUBLISHED,
                0.5);
    }
}
