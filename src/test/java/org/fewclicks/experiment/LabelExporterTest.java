package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.study.Studies;
import org.fewclicks.study.external.BoxDatasetFixture;
import org.fewclicks.study.pointsupervision.SimulatedSupervision;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelExporterTest {
    private static final Dataset DATASET = BoxDatasetFixture.create("boxes", 2);

    private final Path directory;

    LabelExporterTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @Test
    void eachSeedGetsTheClicksOfItsTrial() throws IOException {
        assertThat(export(
                        "point-supervision",
                        "{name: points, stride: [3, 100], noise: 2}, {name: dense, supervision: box}"))
                .map(cell -> directory.relativize(cell).toString())
                .containsExactly("out/boxes/points+stride=3", "out/boxes/points+stride=100", "out/boxes/dense");

        for (int seed : List.of(1, 2)) {
            assertThat(readLabels("points+stride=3", seed).getPoints())
                    .isEqualTo(DATASET.train().stream()
                            .map(sample -> new PointSampler(3, 2)
                                    .samplePoints(
                                            SimulatedSupervision.listAllPoints(sample)
                                                    .getFirst(),
                                            BoxDatasetFixture.SIZE,
                                            seed))
                            .toList());
        }
        assertThat(readLabels("dense", 1).getBoxes())
                .isEqualTo(DATASET.train().stream()
                        .map(sample -> sample.boxes().getFirst())
                        .toList());
        assertThat(Files.readAllLines(directory.resolve("out/boxes/test.csv")))
                .containsExactly(
                        "video,path,video_width,video_height,video_frames",
                        "test0," + Path.of("test0.mp4").toAbsolutePath() + ",96,96,12",
                        "test1," + Path.of("test1.mp4").toAbsolutePath() + ",96,96,12");
        assertThat(Files.readAllLines(directory.resolve("out/boxes/video-labels.csv")))
                .hasSize(7)
                .startsWith("video,label", "train0,jump", "train1,wave");
        assertThat(CsvFiles.readBoxes(directory.resolve("out/boxes/test-truth.csv")))
                .isEqualTo(DATASET.listTestTruth());
    }

    @Test
    void oneClickExportsOnlyWhatItsAnnotatorGives() throws IOException {
        export(
                "one-click",
                "{name: clicks}, {name: paper, method: paper}, {name: boxes, drawn: box},"
                        + " {name: extra, extra-boxes: 1, extra-ranges: 2}, {name: control, drawn: video-label}");

        List<PointInstance> clicks = readLabels("clicks", 2).getPoints();
        assertThat(clicks).hasSize(6).allMatch(instance -> instance.points().size() == 1);
        assertThat(readLabels("clicks", 2).tracks())
                .allMatch(track -> track.boxes().isEmpty() && track.extent().isEmpty());
        assertThat(readLabels("paper", 2).getPoints()).isEqualTo(clicks);
        assertThat(readLabels("boxes", 2).getBoxes())
                .map(Instance::tube)
                .isEqualTo(clicks.stream()
                        .map(instance -> instance.points().getFirst().frame())
                        .map(frame -> Tube.still(frame, frame, BoxDatasetFixture.BOX))
                        .toList());
        AnnotationSet extra = readLabels("extra", 2);
        assertThat(extra.getPoints()).isEqualTo(clicks);
        assertThat(extra.getBoxes()).map(Instance::label).containsExactlyInAnyOrder("jump", "wave");
        assertThat(extra.tracks()).flatMap(AnnotatedTrack::extent).hasSize(4).containsOnly(new FrameInterval(2, 9));
        assertThat(readLabels("control", 2).isEmpty()).isTrue();
    }

    @Test
    void anEarlierExportIsKept() throws IOException {
        export("one-click", "{}");
        Path file = Files.writeString(directory.resolve("out/boxes/default/seed1/labels.csv"), "edited");

        assertThatThrownBy(() -> export("one-click", "{}"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("boxes: exists");
        assertThat(file).hasContent("edited");
    }

    @Test
    void anExperimentWithoutLabelsLeavesNoFile() {
        assertThatThrownBy(() -> export("detections", "{detections: found.csv}"))
                .hasMessageContaining("no cell of mine trains on labels");
        assertThat(directory.resolve("out")).isEmptyDirectory();
    }

    private List<Path> export(String study, String blocks) throws IOException {
        Files.writeString(
                directory.resolve("mine.yaml"),
                "title: Mine\nsource: A test\nseeds: 2\nmetrics: [video-map@0.5]\nstudy: " + study + "\nsweep: ["
                        + blocks + "]\n");
        ResolvedExperiment experiment = new ResolvedExperiment(
                new ExperimentRegistry(List.of(directory)).find("mine"), List.of(), Optional.empty(), Studies.all());
        return new LabelExporter(experiment, DATASET, new Cache(directory.resolve("cache")))
                .export(directory.resolve("out"));
    }

    private AnnotationSet readLabels(String cell, int seed) {
        return LabelFiles.read(
                directory.resolve("out/boxes/" + cell + "/seed" + seed + "/labels.csv"), VideoMetadataProvider.UNKNOWN);
    }
}
