package org.fewclicks.api.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.fewclicks.api.TrainOptions;
import org.fewclicks.cache.Cache;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Training in a workspace, on videos of a moving sprite. */
@Tag("slow")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class BackgroundTrainerTest {
    private static final SpriteVideo SPRITE = SpriteVideo.createOscillating(40);
    private static final String TAB = "tab";

    @TempDir
    private Path directory;

    @BeforeEach
    void writeVideos() throws IOException {
        SPRITE.write(directory.resolve("videos/a.mp4"));
        SpriteVideo.createOscillating(44).write(directory.resolve("videos/b.mp4"));
        Files.writeString(directory.resolve("videos/damaged.mp4"), "not a video");
    }

    @Test
    void theActorDetectorFollowsNewLabelsAndTheModelFileOutlivesTheWorkspace()
            throws InterruptedException, IOException {
        List<ModelResults.EventCount> counts;
        try (Workspace workspace = openWorkspace(PretrainedSource.NONE)) {
            addBox(workspace, "a", "swing");
            workspace.startTraining(false);
            Workspace.WorkspaceStatus first = waitUntilIdle(workspace);
            assertThat(first.errorsByVideo()).containsOnlyKeys("damaged");
            assertThat(first.model().orElseThrow().analyzedVideoCount()).isEqualTo(2);
            assertThat(workspace.getResults().suggestQuestions())
                    .anyMatch(question -> question.video().equals("b"));

            addBox(workspace, "b", "rock");
            assertThat(workspace.readStatus().model().orElseThrow().changedLabelCount())
                    .contains(1);
            assertThat(workspace.readContent("a").labels().instances())
                    .singleElement()
                    .matches(entry -> !entry.isNew());
            assertThat(workspace.readContent("b").labels().instances())
                    .singleElement()
                    .matches(VideoLabels.Entry::isNew);
            workspace.startTraining(false);
            ModelResults.ModelSummary second = waitUntilIdle(workspace).model().orElseThrow();

            assertThat(second.report().classes())
                    .extracting(ValidationReport.ClassRow::label)
                    .containsExactly("rock", "swing");
            assertThat(second.previous().orElseThrow().labelCount()).contains(1);
            assertThat(second.changedLabelCount()).contains(0);
            assertThat(second.actorLabelCount()).contains(2);
            counts = workspace.getResults().countEvents();
        }

        Path backup = directory.resolve("actions.backup-1.model");
        assertThat(backup).doesNotExist();
        byte[] earlierModel = Files.readAllBytes(directory.resolve("actions.model"));

        try (Workspace reopened = openWorkspace(PretrainedSource.NONE)) {
            assertThat(waitUntilIdle(reopened).model().orElseThrow().report().labelCount())
                    .isEmpty();
            assertThat(reopened.getResults().countEvents()).isNotEmpty().isEqualTo(counts);

            reopened.applyEdit(
                    TAB,
                    new LabelEdit.AddClick(
                            "a", "swing", 30, SPRITE.getGroundTruth().box(30).center()));
            reopened.startTraining(false);
            waitForStatus(
                    reopened,
                    status -> status.model().orElseThrow().changedLabelCount().isPresent() && Files.exists(backup));

            assertThat(backup).hasBinaryContent(earlierModel);
        }
    }

    @Test
    void missingPretrainedModelsAreReportedAndLabelingGoesOn() throws InterruptedException, IOException {
        try (Workspace workspace =
                openWorkspace(new PretrainedSource.Directory(Files.createDirectory(directory.resolve("empty"))))) {
            workspace.start();
            addBox(workspace, "a", "swing");
            workspace.startTraining(false);

            assertThat(waitForStatus(
                                    workspace,
                                    status -> status.training().error().isPresent())
                            .training()
                            .error()
                            .orElseThrow())
                    .contains("--pretrained none");
            assertThat(waitForStatus(
                                    workspace,
                                    status -> status.preparation().error().isPresent())
                            .model())
                    .isEmpty();
            addBox(workspace, "b", "rock");
            assertThat(workspace.readStatus().labelCount()).isEqualTo(2);
        }
    }

    @Test
    void preparationCachesFeaturesWithoutLabelsAndSkipsAnUnreadableVideo() throws InterruptedException {
        try (Workspace workspace = openWorkspace(PretrainedSource.NONE)) {
            workspace.start();

            assertThat(waitForStatus(workspace, status -> status.preparation().completedCount() == 3)
                            .errorsByVideo())
                    .containsOnlyKeys("damaged");
            assertThat(directory.resolve("cache/trajectories")).isNotEmptyDirectory();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closingWaitsForTheBackgroundWork(boolean isTraining) throws InterruptedException {
        try (Workspace workspace = openWorkspace(PretrainedSource.NONE)) {
            workspace.start();
            workspace.requestShots("b");
            if (isTraining) {
                addBox(workspace, "a", "swing");
                workspace.startTraining(false);
            }
            waitForStatus(workspace, _ -> countBackgroundThreads() > 0);
        }
        assertThat(countBackgroundThreads()).isZero();
    }

    /** The number of threads that are running a job of a workspace. */
    private static long countBackgroundThreads() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.stream(stack)
                        .map(StackTraceElement::getClassName)
                        .anyMatch(List.of(BackgroundTrainer.class.getName(), VideoPreparer.class.getName())::contains))
                .count();
    }

    private Workspace openWorkspace(PretrainedSource pretrained) {
        return new Workspace(
                new WorkspaceOptions(
                        directory.resolve("videos"),
                        directory.resolve("labels.csv"),
                        Optional.of(directory.resolve("actions.model")),
                        pretrained,
                        TrainOptions.DEFAULT
                                .withSettings(ChunkFixtures.SETTINGS)
                                .withFoldCount(0)),
                new Cache(directory.resolve("cache")),
                _ -> {});
    }

    private static void addBox(Workspace workspace, String video, String label) {
        workspace.applyEdit(TAB, new LabelEdit.AddClass(label));
        workspace.applyEdit(
                TAB,
                new LabelEdit.AddBox(video, label, 20, SPRITE.getGroundTruth().box(20)));
    }

    private static Workspace.WorkspaceStatus waitUntilIdle(Workspace workspace) throws InterruptedException {
        Workspace.WorkspaceStatus idle = waitForStatus(
                workspace,
                status -> status.training().phase() == BackgroundTrainer.Phase.IDLE
                        && !status.training().isUpdatingActorDetector());
        assertThat(idle.training().error()).isEmpty();
        return idle;
    }

    private static Workspace.WorkspaceStatus waitForStatus(
            Workspace workspace, Predicate<Workspace.WorkspaceStatus> condition) throws InterruptedException {
        Workspace.WorkspaceStatus status = workspace.readStatus();
        for (; !condition.test(status); status = workspace.readStatus()) {
            Thread.sleep(50);
        }
        return status;
    }
}
