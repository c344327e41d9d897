package org.fewclicks.study.oneclick;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OneClickStudyTest {
    @Test
    void theControlDependsOnlyOnTheClassesOfTheVideo() {
        Video video = new Video("clip", Path.of("clip"), new Size(100, 60), 41, CacheKey.of());
        Tube corner = Tube.still(0, 3, new Box(0, 0, 8, 8));
        Sample sample = new Sample(
                video,
                List.of(new Instance("clip", "wave", "0", corner), new Instance("clip", "wave", "1", corner)),
                List.of());

        assertThat(OneClickStudy.placeCenterPoints(sample).annotations())
                .containsExactly(new WeakAnnotation(
                        "wave", List.of(new FramePoint(20, new Point(50, 30))), Optional.empty(), Optional.empty()));
    }

    @Test
    void simulatedBoxesSpanOnlyTheirFirstToLastFrame(@TempDir Path directory) {
        SpriteVideo sprite = SpriteVideo.createOscillating(60);
        Cache cache = new Cache(directory.resolve("cache"));
        Video video = Video.open("clip", sprite.write(directory.resolve("clip.mp4")), cache);
        Sample sample =
                new Sample(video, List.of(new Instance("clip", "wave", "0", sprite.getGroundTruth())), List.of());
        WeakAnnotation clicks = WeakAnnotation.of(
                new PointInstance("clip", "wave", "0", PointSampler.extractCenters(sprite.getKeyframes(20, 40))));

        List<WeakAnnotation> annotations = OneClickStudy.replacePointsWithBoxes(
                        new TrainingVideo(video, List.of(clicks)), sample, cache)
                .annotations();

        assertThat(annotations)
                .flatMap(WeakAnnotation::points)
                .map(FramePoint::frame)
                .isEqualTo(IntStream.rangeClosed(20, 40).boxed().toList());
    }
}
