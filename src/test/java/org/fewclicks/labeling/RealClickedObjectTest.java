package org.fewclicks.labeling;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One inexact click on each DAVIS 2016 sequence that shows an animal or a vehicle without a rider. */
@Tag("real")
class RealClickedObjectTest {
    private static final Set<String> SEQUENCES = Set.of(
            "bear",
            "blackswan",
            "boat",
            "bus",
            "camel",
            "car-roundabout",
            "car-shadow",
            "car-turn",
            "cows",
            "dog",
            "dog-agility",
            "drift-chicane",
            "drift-straight",
            "drift-turn",
            "elephant",
            "flamingo",
            "goat",
            "libby",
            "mallard-fly",
            "mallard-water",
            "rhino",
            "train");

    @Test
    void fourOfFiveClicksGiveABoxWithAnIouOfAtLeastOneHalf() {
        Cache cache = ExperimentFixture.CACHE;
        Dataset davis = Datasets.open(
                Optional.of(Path.of(System.getProperty("fewclicks.data"), "davis2016")), DataSettings.DEFAULT, cache);
        ClickedObjectFinder finder = new ClickedObjectFinder(
                PretrainedNetworks.load(ModelStore.openCache(cache, System.getenv(), _ -> {}), true)
                        .objectDetector()
                        .orElseThrow(),
                1,
                cache);

        List<Double> ious = Parallel.map(
                Stream.concat(davis.train().stream(), davis.test().stream())
                        .filter(sample -> SEQUENCES.contains(sample.video().name()))
                        .toList(),
                sample -> computeClickIou(sample, finder));

        assertThat(ious).hasSameSizeAs(SEQUENCES);
        assertThat(ious.stream().filter(iou -> iou >= 0.5).count())
                .as("IoUs: %s", ious)
                .isGreaterThanOrEqualTo(Math.ceilDiv(4 * ious.size(), 5));
    }

    private static double computeClickIou(Dataset.Sample sample, ClickedObjectFinder finder) {
        Instance truth = sample.boxes().getFirst();
        PointInstance centers = new PointInstance(
                truth.video(), truth.label(), truth.track(), PointSampler.extractCenters(truth.tube()));
        FramePoint click = new PointSampler(1_000_000, 0, PointSampler.Precision.INEXACT)
                .samplePoints(centers, sample.boxes(), sample.video().size(), 1)
                .points()
                .getFirst();
        return finder.findBoxes(sample.video(), click.frame(), click.point(), List.of()).values().stream()
                .mapToDouble(box -> box.iou(truth.tube().interpolateBox(click.frame())))
                .sum();
    }
}
