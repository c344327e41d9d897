package org.fewclicks.study.propagation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.fewclicks.annotation.Instance;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.experiment.Study;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PropagationStudyTest {
    @Test
    @Tag("slow")
    void flowBeatsLinearInterpolationOnlyOnTheMatchingVideo() {
        assertThat(checkFlowBeatsLinear(dataset -> dataset)).isEqualTo(Outcome.HOLDS);
        assertThat(checkFlowBeatsLinear(PropagationStudyTest::swapVideos)).isEqualTo(Outcome.FAILS);
    }

    @Test
    void linearInterpolationIsExactOnLinearMotion(@TempDir Path directory) {
        SpriteVideo sprite =
                new SpriteVideo(20, frame -> SpriteVideo.createBoxAt(4 * Math.max(5, Math.min(15, frame)), 30));
        Cache cache = new Cache(directory.resolve("cache"));
        Video video = Video.open("line", sprite.write(directory.resolve("line.mp4")), cache);
        Sample sample = new Sample(video, List.of(new Instance("line", "a", "0", sprite.getGroundTruth())), List.of());
        PropagationStudy.Settings twoKeyframes = new PropagationStudy.Settings(
                PropagationStudy.KeyframeSelection.EVEN, PropagationStudy.FillMethod.LINEAR, 10);

        Study.Trial.Completed trial =
                (Study.Trial.Completed) new PropagationRunner(List.of(sample), cache).run(twoKeyframes, 1);

        assertThat(trial.measure(PropagationStudy.IOU).value()).isCloseTo(1, within(1e-9));
    }

    private static Outcome checkFlowBeatsLinear(UnaryOperator<Dataset> change) {
        return ExperimentFixture.of("fill-quality")
                .withData(change)
                .computeVerdicts()
                .get(0)
                .outcome();
    }

    /** Pairs each test video's boxes with the longest other video. */
    private static Dataset swapVideos(Dataset dataset) {
        List<Sample> test = dataset.test().stream()
                .map(sample -> new Sample(
                        dataset.listVideos().stream()
                                .filter(video -> !video.equals(sample.video()))
                                .max(Comparator.comparingInt(Video::frameCount))
                                .orElseThrow(),
                        sample.boxes(),
                        List.of()))
                .toList();
        return new Dataset(
                dataset.id(),
                dataset.title(),
                dataset.synthetic(),
                CacheKey.of(dataset.fingerprint(), "swapped"),
                dataset.classes(),
                dataset.train(),
                test,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }
}
