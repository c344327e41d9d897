package org.fewclicks.study.external;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.Launcher;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.MaskImages;
import org.fewclicks.experiment.ExperimentInputs;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.experiment.ExperimentRunner;
import org.fewclicks.experiment.LabelExporter;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Study;
import org.fewclicks.experiment.ToyStudy;
import org.fewclicks.experiment.Verdict;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.geometry.Box;
import org.fewclicks.study.Studies;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetectionsStudyTest {
    private static final Dataset DATASET = BoxDatasetFixture.create("demo", 20);
    private static final String HEADER = "video,frame,label,track,x1,y1,x2,y2,score\n";

    private final Path directory;
    private final Cache cache;

    DetectionsStudyTest(@TempDir Path directory) {
        this.directory = OwnMethodGuide.toRelative(directory);
        cache = new Cache(directory.resolve("cache"));
    }

    /** The mean click is the center of every actor, so the script's box is the true one, on 12 frames instead of 8. */
    @Test
    void theDocumentedScriptAppearsBesideAnotherStudyWithAVerdict() throws Exception {
        Path guideDefinition = OwnMethodGuide.saveBlock("yaml", 0, directory.resolve("guide.yaml"));
        new LabelExporter(resolve(guideDefinition, "clicks=exact"), DATASET, cache).export(directory.resolve("labels"));
        OwnMethodGuide.saveBlock("python", 0, directory.resolve("detector.py"));
        Launcher.Exit exit =
                Launcher.Exit.of(new ProcessBuilder("python3", "detector.py", "labels/demo", "detections/demo")
                        .directory(directory.toFile())
                        .redirectErrorStream(true)
                        .start());
        assertThat(exit.code()).as(exit.output()).isZero();

        Results results = run(resolve(writeDefinition("""
                study: toy
                sweep:
                  - {name: toy, stride: 100}
                  - {name: mine, study: detections, detections: 'DIR/detections/{data}/seed{seed}.csv'}
                metrics: [video-map@0.6, video-map@0.7]
                claims: [{says: Mine wins, metric: video-map@0.6, of: {name: mine}, above: {name: toy}}]
                """)));

        assertThat(results.rows()).map(row -> row.cell().getValue("name")).containsExactly("toy", "mine");
        // Half of each class's tied detections are in videos of the other class.
        assertThat(results.rows().getLast().values())
                .containsEntry("video-map@0.6", List.of(0.5, 0.5, 0.5))
                .containsEntry("video-map@0.7", List.of(0.0, 0.0, 0.0));
        assertThat(results.verdicts()).map(Verdict::outcome).containsExactly(Outcome.HOLDS);
    }

    @Test
    void eachSeedReadsItsOwnFileAndAChangedFileIsMeasuredAgain() throws IOException {
        writeDetections("1.csv", 20);
        writeDetections("2.csv", 10);
        ResolvedExperiment experiment =
                resolveStudy("detections: 'DIR/{seed}.csv', label-hours: 2", "video-map@0.5, hours, j", "seeds=2");
        Results before = run(experiment);
        assertThat(before.rows().getFirst().values())
                .containsEntry("video-map@0.5", List.of(1.0, 0.5))
                .containsEntry("hours", List.of(2.0, 2.0))
                .containsEntry("j", List.of(Double.NaN, Double.NaN));
        assertThat(experiment.reuse(before)).isPresent();

        writeDetections("2.csv", 4);

        assertThat(experiment.reuse(before)).isEmpty();
        assertThat(run(experiment).rows().getFirst().values()).containsEntry("video-map@0.5", List.of(1.0, 0.2));
    }

    @Test
    void unlinkedBoxesAreLinkedForTheMetricsOfTubes() throws IOException {
        CsvFiles.writeDetections(
                directory.resolve("boxes.csv"),
                DATASET.listTestTruth().stream()
                        .flatMap(truth -> IntStream.rangeClosed(2, 9)
                                .mapToObj(frame -> Detection.of(
                                        truth.video(),
                                        truth.label(),
                                        "box" + frame,
                                        truth.tube().slice(frame, frame),
                                        0.5)))
                        .toList());

        assertThat(run(resolveStudy("detections: DIR/boxes.csv", "video-map@0.9, frame-map@0.9, picked-iou"))
                        .rows()
                        .getFirst()
                        .values()
                        .values())
                .containsExactly(List.of(1.0), List.of(1.0), List.of(1.0));
    }

    @Test
    void masksAreScoredAndAChangedMaskIsMeasuredAgain() throws IOException {
        ResolvedExperiment experiment = resolveStudy("masks: DIR/masks", "j, mask-frame-hit@0.5, mask-frame-hit@0.6");
        assertThatThrownBy(() -> ExperimentInputs.requireAll(experiment))
                .hasMessageContaining("masks: no such file or directory");
        assertThatThrownBy(() -> run(experiment)).hasMessageContaining("test0: no such directory");

        writeMasks(new Box(20, 10, 40, 80));
        assertThat(run(experiment).rows().getFirst().values().values())
                .containsExactly(List.of(0.5), List.of(1.0), List.of(0.0));

        writeMasks(BoxDatasetFixture.BOX);
        assertThat(run(experiment).rows().getFirst().values()).containsEntry("j", List.of(1.0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            train0,2,jump,0,20,10,60,80,1    | 'train0' is a training video
            tst0,2,jump,0,20,10,60,80,1      | unknown test video 'tst0'; did you mean 'test0'?
            test0,2,Jump,0,20,10,60,80,1     | unknown label 'Jump'; did you mean 'jump'?
            test0,12,jump,0,20,10,60,80,1    | frame 12, but video 'test0' has frames 0 to 11
            test0,2,jump,0,0.2,0.1,0.6,0.8,1 | not in fractions
            test0,2,jump,0,20,10,60,80,nan   | bad.csv:2: score must be a finite number
            """)
    void aFileThatDoesNotFitTheTestVideosIsRejected(String row, String expectedMessage) throws IOException {
        Files.writeString(directory.resolve("bad.csv"), HEADER + row + "\n");

        assertThatThrownBy(() -> run(resolveStudy("detections: DIR/bad.csv", "video-map@0.5")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            detections: /data/found.csv | relative to the current directory, not '/data/found.csv'
            masks: ~/masks              | relative to the current directory, not '~/masks'
            detections: '{split}.csv'   | only the placeholders {seed} and {data}
            detections: =1+1.csv        | put ./ before such a path
            label-hours: 1              | needs the setting detections or masks
            """)
    void invalidSettingsAreRejected(String settings, String expectedMessage) {
        assertThatThrownBy(() -> ExperimentInputs.requireAll(resolveStudy(settings, "video-map@0.5")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(expectedMessage);
    }

    /** Writes the truth of the first {@code videoCount} test videos as detections. */
    private void writeDetections(String name, int videoCount) {
        CsvFiles.writeDetections(
                directory.resolve(name),
                DATASET.listTestTruth().stream()
                        .limit(videoCount)
                        .map(truth -> Detection.of(truth.video(), truth.label(), "0", truth.tube(), 1))
                        .toList());
    }

    private void writeMasks(Box box) {
        for (Dataset.Sample sample : DATASET.test()) {
            for (int frame = 2; frame <= 9; frame++) {
                MaskImages.write(
                        directory.resolve("masks/" + sample.video().name() + "/" + frame + ".png"),
                        BoxDatasetFixture.fillBox(box));
            }
        }
    }

    private ResolvedExperiment resolveStudy(String settings, String metrics, String... overrides) throws IOException {
        return resolve(
                writeDefinition(
                        "study: detections\nseeds: 1\nsettings: {" + settings + "}\nmetrics: [" + metrics + "]\n"),
                overrides);
    }

    private Path writeDefinition(String text) throws IOException {
        return Files.writeString(
                directory.resolve("mine.yaml"),
                "title: Mine\nsource: A test\n" + text.replace("DIR", directory.toString()));
    }

    private static ResolvedExperiment resolve(Path definition, String... overrides) {
        List<Study<?>> studies = new ArrayList<>(Studies.all());
        studies.add(new ToyStudy());
        return new ResolvedExperiment(
                new ExperimentRegistry(List.of()).find(definition.toString()),
                List.of(overrides),
                Optional.empty(),
                studies);
    }

    private Results run(ResolvedExperiment experiment) {
        return new ExperimentRunner(cache, cache).run(experiment, DATASET).results();
    }
}
