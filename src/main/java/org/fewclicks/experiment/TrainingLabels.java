package org.fewclicks.experiment;

import java.util.List;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.MaskInstance;

/**
 * The supervision of one trial, apart from the classes of each training video.
 *
 * @param annotations the clicks, boxes and time ranges, and the frames that were labeled as empty
 * @param masks on the labeled frames only; each {@code track} is the object's number in its video
 */
public record TrainingLabels(AnnotationSet annotations, List<MaskInstance> masks) {
    public static TrainingLabels of(List<AnnotatedTrack> tracks) {
        return new TrainingLabels(AnnotationSet.EMPTY.withTracks(tracks), List.of());
    }
}
