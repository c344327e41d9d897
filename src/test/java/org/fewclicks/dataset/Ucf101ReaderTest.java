package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.TestPatterns;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Ucf101ReaderTest {
    private static final String TRAIN = "Diving/v_Diving_g08_c01";
    private static final String TEST = "Diving/v_Diving_g01_c01";
    private static final String ABSENT = "Skiing/v_Skiing_g08_c01";

    private final RenderedDatasetFixture data;

    Ucf101ReaderTest(@TempDir Path temporary) {
        data = RenderedDatasetFixture.create(temporary);
    }

    @Test
    void numbersFramesByTimestampAndSkipsVideosWithoutTubes() throws IOException {
        data.writeVideo("UCF-101/" + TRAIN + ".avi", 16);
        // 12 pictures, whose timestamps span 16 frames.
        Files.move(
                TestPatterns.copyResource("dropped-frames.avi", data.root()),
                data.resolveFile("UCF-101/" + TEST + ".avi"));
        Ucf101Fixture.writeMat(data.resolveFile("finalAnnots.mat"), List.of(TRAIN, TEST), 16);
        data.writeText(
                "ucfTrainTestlist/trainlist01.txt", "Archery/v_Archery_g08_c01.avi 3\r\n" + TRAIN + ".avi 26\r\n");
        data.writeText("ucfTrainTestlist/testlist01.txt", TEST + ".avi\r\n");

        assertOneClass(data.open(), 15);
    }

    @Test
    void readsSinghsDistribution() throws IOException {
        writeSinghLayout(List.of(TRAIN, ABSENT), List.of(TRAIN, TEST));

        assertOneClass(data.open(), 0);
    }

    @Test
    void readsMocsDistributionWithItsOneSplit() throws IOException {
        data.writeFrames("rgb-images/" + TRAIN, "00001");
        data.writeFrames("rgb-images/" + TEST, "00001");
        data.writeText("UCF101v2-GT.pkl", Ucf101Fixture.formatActPickle(TRAIN, TEST));

        assertOneClass(data.open(), 0);
        assertThatThrownBy(() -> Datasets.checkFiles(data.root(), DataSettings.DEFAULT.withSplit(2), data.cache()))
                .hasMessageContaining("has no video lists for split 2");
    }

    @Test
    void onlyACopyWithAllClassesHasThePlainName() throws IOException {
        List<String> train =
                Ucf101Reader.CLASSES.stream().map(label -> label + "/v_g08_c01").toList();
        writeSinghLayout(train, Stream.concat(train.stream(), Stream.of(TEST)).toList());

        Dataset dataset = data.open();
        assertThat(dataset.classes()).hasSize(24);
        assertThat(dataset.id()).isEqualTo("ucf101-24");
        assertThat(dataset.title()).isEqualTo("UCF101-24");
    }

    @Test
    void namesTheMissingVideosOfAnIncompleteClassEvenOutsideTheSubset() throws IOException {
        List<String> train = List.of(TRAIN, "Diving/v_Diving_g09_c01", "Diving/v_Diving_g10_c01", ABSENT);
        writeSinghLayout(train, List.of(TRAIN, TEST));
        data.writeText("rgb-images/Diving/v_Diving_g10_c01/Thumbs.db", "");

        DataSettings subset = new DataSettings(1, EvaluationSplit.TEST, DemoSize.FULL, 2, 0);
        assertThatThrownBy(() -> Datasets.checkFiles(data.root(), subset, data.cache()))
                .hasMessageContaining("lacks 2 of the videos")
                .hasMessageEndingWith("\n  rgb-images/Diving/v_Diving_g09_c01\n  rgb-images/Diving/v_Diving_g10_c01");
    }

    private void writeSinghLayout(List<String> train, List<String> present) throws IOException {
        for (String name : present) {
            data.writeFrames("rgb-images/" + name, "00001");
        }
        data.writeText("splitfiles/trainlist01.txt", String.join("\n", train));
        data.writeText("splitfiles/testlist01.txt", TEST + "\n");
        data.writeText(
                "splitfiles/pyannot.pkl",
                Ucf101Fixture.formatSinghPickle(
                        Stream.concat(train.stream(), Stream.of(TEST)).toList()));
    }

    private static void assertOneClass(Dataset dataset, int boxFrame) {
        assertThat(dataset.id()).isEqualTo("ucf101-24-1");
        assertThat(dataset.title()).isEqualTo("UCF101-24 (1 of 24 classes)");
        assertThat(dataset.listVideos()).extracting(Video::name).containsExactly(TRAIN, TEST);
        assertThat(dataset.listTestTruth())
                .containsExactly(new Instance(TEST, "Diving", "0", Tube.still(boxFrame, boxFrame, Ucf101Fixture.BOX)));
    }
}
