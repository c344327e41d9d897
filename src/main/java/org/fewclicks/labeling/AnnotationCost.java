package org.fewclicks.labeling;

import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;

/** The annotation time of a video label, a point and a box, in seconds (Mettes and Snoek, Section 6.3). */
public record AnnotationCost(
        @ExternalName("label-seconds") double labelSeconds,
        @ExternalName("point-seconds") double pointSeconds,
        @ExternalName("box-seconds") double boxSeconds) {
    public static final AnnotationCost PUBLISHED = new AnnotationCost(5, 1.5, 15);

    public AnnotationCost {
        Preconditions.checkRange("label-seconds", labelSeconds, 0.01, 3600);
        Preconditions.checkRange("point-seconds", pointSeconds, 0.01, 3600);
        Preconditions.checkRange("box-seconds", boxSeconds, 0.01, 3600);
    }

    public double computeSeconds(double videoCount, double pointCount, double boxCount) {
        return videoCount * labelSeconds + pointCount * pointSeconds + boxCount * boxSeconds;
    }
}
