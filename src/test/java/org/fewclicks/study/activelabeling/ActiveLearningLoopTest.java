package org.fewclicks.study.activelabeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.InterpolatedPseudoLabels;
import org.fewclicks.labeling.selection.AcquisitionFunction;
import org.fewclicks.labeling.selection.ApuSettings;
import org.fewclicks.labeling.selection.FrameSelector;
import org.fewclicks.labeling.selection.SelectionScope;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.MovingSquareFixtures;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.nn.SegmentationTrainer;
import org.fewclicks.study.activelabeling.ActiveLearningLoop.Round;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ActiveLearningLoopTest {
    @Test
    void trainedNetworkLocalizesTheSquareInAHeldOutVideo(@TempDir Path directory) {
        Round lastRound = createLoop(directory)
                .runToLastRound(ActiveLearningSettings.createPublished(new BudgetSchedule(20, 10, 10, 2, 120, 1)), 1);

        Tube tube = ViterbiTubeLinker.of(lastRound.labels())
                .linkTubes(
                        lastRound
                                .loadNetwork()
                                .predict(MovingSquareFixtures.createInput(13))
                                .boxes(),
                        MovingSquareFixtures.SIZE)
                .get(0)
                .tube();
        assertThat(tube.length()).isEqualTo(MovingSquareFixtures.FRAME_COUNT);
        assertThat(tube.box(9).iou(MovingSquareFixtures.getBox(13, 9))).isGreaterThan(0.7);
    }

    @Test
    void allSelectorsHaveTheSameInitialRoundAndLabelCounts(@TempDir Path directory) {
        ActiveLearningLoop loop = createLoop(directory);
        Round start = loop.runRounds(createFastSettings(AcquisitionFunction.APU, 9), 1)
                .get(0);

        for (AcquisitionFunction selector :
                EnumSet.complementOf(EnumSet.of(AcquisitionFunction.OURS, AcquisitionFunction.COMMAND))) {
            List<Round> rounds = loop.runRounds(createFastSettings(selector, 9), 1);
            assertThat(rounds)
                    .extracting(round -> round.labels().getLabeledFrameCount())
                    .containsExactly(2, 6, 12, 18);
            assertThat(rounds.get(0).labels().getCacheKey())
                    .isEqualTo(start.labels().getCacheKey());
            assertThat(rounds.get(0).loadNetwork().parameters())
                    .isEqualTo(start.loadNetwork().parameters());
        }
        assertThat(start.labels().getLabels(0)).containsKey(0);
        assertThat(loop.runRounds(createFastSettings(AcquisitionFunction.APU, 9), 2)
                        .get(0)
                        .loadNetwork()
                        .parameters())
                .isNotEqualTo(start.loadNetwork().parameters());
    }

    @Test
    void aResumedSingleThreadedRunEqualsAnUninterruptedParallelRun(@TempDir Path resumed, @TempDir Path uninterrupted)
            throws IOException {
        int threads = Parallel.getThreadCount();
        try {
            Parallel.setThreadCount(1);
            createLoop(resumed).runRounds(createFastSettings(AcquisitionFunction.APU, 6), 1);
            Round lastRound = createLoop(resumed).runToLastRound(createFastSettings(AcquisitionFunction.APU, 9), 1);
            Parallel.setThreadCount(3);

            assertThat(lastRound.loadNetwork().parameters())
                    .isEqualTo(createLoop(uninterrupted)
                            .runToLastRound(createFastSettings(AcquisitionFunction.APU, 9), 1)
                            .loadNetwork()
                            .parameters());
        } finally {
            Parallel.setThreadCount(threads);
        }
        try (Stream<Path> trainings = Files.list(resumed.resolve("networks"))) {
            assertThat(trainings).hasSize(4);
        }
    }

    @Test
    void roundsEndAtMultiplesOfTheIncrement() {
        assertThat(createSchedule(10, 1, 3).computeCumulativeCounts(1000, 0)).containsExactly(10, 30, 60, 90, 100);
        assertThat(createSchedule(0.9, 0.3, 0.3).computeCumulativeCounts(1000, 0))
                .containsExactly(3, 6, 9);
        assertThat(createSchedule(3, 3, 3).computeCumulativeCounts(1000, 0)).containsExactly(30);
        assertThat(createSchedule(100, 1, 3).computeCumulativeCounts(1000, 0)).containsExactly(1000);
    }

    @Test
    void aRoundMultipliesTheLabelsByAtMostTheGrowth() {
        assertThat(new BudgetSchedule(9, 0.25, 3, 2, 1, 1).computeCumulativeCounts(10_000, 0))
                .containsExactly(25, 50, 100, 200, 300, 600, 900);
        assertThat(new BudgetSchedule(10, 0.2, 5, 5, 1, 1).computeCumulativeCounts(10_000, 0))
                .containsExactly(20, 100, 500, 1000);
    }

    @Test
    void aNetworkDependsOnItsLabelsAndNotOnEarlierRounds(@TempDir Path directory, @TempDir Path otherDirectory) {
        ActiveLearningSettings settings = createFastSettings(AcquisitionFunction.APU, 9);
        Round lastRound = createLoop(directory).runToLastRound(settings, 1);
        Cache cache = new Cache(otherDirectory);

        SegmentationModel trainedAnew = new SegmentationTrainer(MovingSquareFixtures.createInputs(cache), cache)
                .train(
                        SegmentationModel.createUntrained(MovingSquareFixtures.CHANNELS, 1),
                        new InterpolatedPseudoLabels(lastRound.labels(), settings.weighting(), settings.sigma()),
                        2,
                        1);

        assertThat(lastRound.loadNetwork().parameters()).isEqualTo(trainedAnew.parameters());
    }

    @Test
    void invalidBudgetsAreRejected() {
        for (double budget : new double[] {0, -1, 100.5, Double.NaN}) {
            assertThatThrownBy(() -> createSchedule(budget, 1, 3))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("above 0 and at most 100");
        }
        assertThatThrownBy(() -> createSchedule(0.5, 1, 3))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("budget must be at least start (1.0%), got 0.5%");
        assertThatThrownBy(() -> createSchedule(3, 1, 3).computeCumulativeCounts(20, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("0 of the 20");
        assertThatThrownBy(() -> createSchedule(3, 1, 3).computeCumulativeCounts(1000, 11))
                .hasMessageContaining("at least 11");
    }

    private static BudgetSchedule createSchedule(double budget, double start, double increment) {
        return new BudgetSchedule(budget, start, increment, 100, 2, 1);
    }

    private static ActiveLearningSettings createFastSettings(AcquisitionFunction selector, double budget) {
        return new ActiveLearningSettings(
                new FrameSelector(selector, SelectionScope.GLOBAL, ApuSettings.PUBLISHED),
                createSchedule(budget, 1, 3),
                InterpolationMode.LINEAR,
                FrameWeighting.MGW,
                2);
    }

    private static ActiveLearningLoop createLoop(Path directory) {
        Cache cache = new Cache(directory);
        return new ActiveLearningLoop(
                MovingSquareFixtures.createInputs(cache),
                MovingSquareFixtures.createOracle(),
                List.of(new FrameId(0, 0)),
                Optional.empty(),
                Optional.empty(),
                cache);
    }
}
