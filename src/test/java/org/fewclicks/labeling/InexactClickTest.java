package org.fewclicks.labeling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;

class InexactClickTest {
    @Test
    void aSingleClickCoversTheMiddleHalfOfTheFramesAndTheMiddleOfTheBox() {
        Instance truth = new Instance("clip", "wave", "0", Tube.still(100, 139, new Box(0, 100, 100, 300)));
        PointInstance centers = new PointInstance("clip", "wave", "0", PointSampler.extractCenters(truth.tube()));
        PointSampler sampler = new PointSampler(1000, 0, PointSampler.Precision.INEXACT);

        List<FramePoint> clicks = IntStream.range(0, 500)
                .mapToObj(seed -> sampler.samplePoints(centers, List.of(truth), new Size(320, 320), seed))
                .flatMap(instance -> instance.points().stream())
                .toList();

        assertThat(clicks).hasSize(500);
        assertThat(clicks.stream().map(FramePoint::frame).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(110, 130).boxed().toList());
        DoubleSummaryStatistics x =
                clicks.stream().mapToDouble(click -> click.point().x()).summaryStatistics();
        DoubleSummaryStatistics y =
                clicks.stream().mapToDouble(click -> click.point().y()).summaryStatistics();
        assertThat(x.getMin()).isBetween(35.0, 36.0);
        assertThat(x.getMax()).isBetween(64.0, 65.0);
        assertThat(y.getMin()).isBetween(170.0, 172.0);
        assertThat(y.getMax()).isBetween(228.0, 230.0);
    }
}
