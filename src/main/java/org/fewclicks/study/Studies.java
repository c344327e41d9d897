package org.fewclicks.study;

import java.util.List;
import org.fewclicks.experiment.Study;
import org.fewclicks.study.activelabeling.SparseLabelingStudy;
import org.fewclicks.study.activelabeling.SparseSegmentationStudy;
import org.fewclicks.study.external.DetectionsStudy;
import org.fewclicks.study.oneclick.OneClickStudy;
import org.fewclicks.study.pointsupervision.PointSupervisionStudy;
import org.fewclicks.study.propagation.PropagationStudy;
import org.fewclicks.study.reviewloop.ReviewLoopStudy;

/** The studies that an experiment definition can name. */
public final class Studies {
    private Studies() {}

    public static List<Study<?>> all() {
        return List.of(
                new PointSupervisionStudy(),
                new OneClickStudy(),
                new ReviewLoopStudy(),
                new SparseLabelingStudy(),
                new SparseSegmentationStudy(),
                new PropagationStudy(),
                new DetectionsStudy());
    }
}
