package org.fewclicks.study.activelabeling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.TrainingLabels;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;
import org.fewclicks.study.external.BoxDatasetFixture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolLabelsTest {
    private static final Dataset DATASET = BoxDatasetFixture.create("boxes", 1);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyLabeledFramesAreCollected(boolean usesMasks) {
        AnnotationOracle oracle = new AnnotationOracle(
                CacheKey.of(),
                DATASET.train().stream()
                        .map(sample -> AnnotationOracle.FrameGroundTruth.fromBoxes(sample.video(), sample.boxes()))
                        .toList());
        LabeledFramePool pool = oracle.labelFrames(
                oracle.createEmptyPool(), List.of(new FrameId(1, 7), new FrameId(1, 0), new FrameId(1, 3)));

        TrainingLabels labels = PoolLabels.collect(DATASET, pool, usesMasks);

        Box box = BoxDatasetFixture.BOX;
        assertThat(labels.annotations().getBoxes())
                .containsExactly(new Instance(
                        "train1",
                        "wave",
                        "0",
                        new Tube.Builder().add(3, box).add(7, box).build()));
        assertThat(labels.annotations().reviewedRanges())
                .containsExactly(new ReviewedRange(
                        "train1", Optional.of(new FrameInterval(0, 0)), Optional.empty(), ReviewedRange.Status.EMPTY));
        Mask mask = BoxDatasetFixture.fillBox(box);
        assertThat(labels.masks())
                .isEqualTo(
                        usesMasks
                                ? List.of(new MaskInstance(
                                        "train1", "wave", "1", new TreeMap<>(Map.of(3, mask, 7, mask))))
                                : List.of());
    }
}
