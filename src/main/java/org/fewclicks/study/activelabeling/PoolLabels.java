package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.MaskFiles;
import org.fewclicks.experiment.TrainingLabels;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.LabeledFramePool;

/** Converts a {@link LabeledFramePool} to the annotations that its frames have in the data set, in pixels. */
final class PoolLabels {
    private PoolLabels() {}

    /**
     * @param pool of the training videos of {@code dataset}
     * @param usesMasks whether a label is a mask, in each video that has any
     */
    static TrainingLabels collect(Dataset dataset, LabeledFramePool pool, boolean usesMasks) {
        List<Instance> boxes = new ArrayList<>();
        List<MaskInstance> masks = new ArrayList<>();
        List<ReviewedRange> emptyRanges = new ArrayList<>();
        for (int videoIndex = 0; videoIndex < pool.getVideoCount(); videoIndex++) {
            Dataset.Sample sample = dataset.train().get(videoIndex);
            Set<Integer> frames = pool.getLabels(videoIndex).keySet();
            List<MaskInstance> objects = usesMasks && !frames.isEmpty() ? dataset.readMasks(sample.video()) : List.of();
            if (objects.isEmpty()) {
                sample.boxes().forEach(instance -> selectBoxes(instance, frames).ifPresent(boxes::add));
            } else {
                objects.forEach(object ->
                        computeBoundingBoxes(selectMasks(object, frames)).ifPresent(boxes::add));
                MaskFiles.numberObjects(objects).forEach(object -> masks.add(selectMasks(object, frames)));
            }
            pool.getLabels(videoIndex).forEach((frame, regions) -> {
                if (regions.isEmpty()) {
                    emptyRanges.add(new ReviewedRange(
                            sample.video().name(),
                            Optional.of(new FrameInterval(frame, frame)),
                            Optional.empty(),
                            ReviewedRange.Status.EMPTY));
                }
            });
        }
        return new TrainingLabels(AnnotationSet.of(boxes, List.of(), List.of()).withReviewedRanges(emptyRanges), masks);
    }

    static MaskInstance selectMasks(MaskInstance object, Collection<Integer> frames) {
        NavigableMap<Integer, Mask> selected = new TreeMap<>(object.masks());
        selected.keySet().retainAll(frames);
        return new MaskInstance(object.video(), object.label(), object.track(), selected);
    }

    /** Empty if all masks of {@code object} are. */
    static Optional<Instance> computeBoundingBoxes(MaskInstance object) {
        Tube.Builder tube = new Tube.Builder();
        object.masks().forEach((frame, mask) -> mask.computeBoundingBox().ifPresent(box -> tube.add(frame, box)));
        return tube.isEmpty()
                ? Optional.empty()
                : Optional.of(new Instance(object.video(), object.label(), object.track(), tube.build()));
    }

    /** @param frames ascending */
    private static Optional<Instance> selectBoxes(Instance instance, Set<Integer> frames) {
        Tube.Builder tube = new Tube.Builder();
        frames.forEach(frame -> instance.tube().boxOn(frame).ifPresent(box -> tube.add(frame, box)));
        return tube.isEmpty()
                ? Optional.empty()
                : Optional.of(new Instance(instance.video(), instance.label(), instance.track(), tube.build()));
    }
}
