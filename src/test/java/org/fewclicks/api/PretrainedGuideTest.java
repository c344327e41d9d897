package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.fewclicks.base.BadInputException;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/own-videos.md verbatim, with the real pretrained models. */
@Tag("pretrained")
class PretrainedGuideTest {
    private static final Metric VIDEO_MAP_20 = Metric.parse("video-map@0.2");

    @TempDir
    private static Path home;

    private static Path demo;

    @BeforeAll
    static void runGuideCommands() throws IOException, InterruptedException {
        demo = GuideRunner.runCommands(home, "");
    }

    @Test
    void bothModelsFindTheActionsInNewVideos() {
        assertThat(GuideRunner.computeMap(demo, "found.csv", Metric.parse("video-map@0.5")))
                .isGreaterThan(0.5);
        assertThat(GuideRunner.computeMap(demo, "found-persons.csv", VIDEO_MAP_20))
                .isGreaterThan(0.8);
    }

    @Test
    void fiveRepetitionsGiveFiveEventsAtAnyFrameRate(@TempDir Path directory) {
        createAssertions(directory).assertFiveRepetitionsGiveFiveEventsAtAnyFrameRate();
    }

    @Test
    void twoActorsWhoCrossKeepTheirIdentity(@TempDir Path directory) {
        createAssertions(directory).assertTwoActorsWhoCrossKeepTheirIdentity();
    }

    private static FixedCameraAssertions createAssertions(Path directory) {
        return new FixedCameraAssertions(
                new Fewclicks(ExperimentFixture.CACHE.root(), _ -> {}), demo.resolve("actions.model"), directory);
    }

    @Test
    void theModelRefusesToDetectWithoutItsBackbone() {
        Fewclicks api = new Fewclicks(ExperimentFixture.CACHE.root(), _ -> {}).withPretrained(PretrainedSource.NONE);

        assertThatThrownBy(() -> api.detect(
                        demo.resolve("new"),
                        demo.resolve("actions.model"),
                        home.resolve("x.csv"),
                        DetectOptions.DEFAULT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("was trained with pretrained models");
    }
}
