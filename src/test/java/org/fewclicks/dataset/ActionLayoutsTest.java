package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.format.AptFileTest;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ActionLayoutsTest {
    private static final Box BOX = new Box(1, 2, 11, 22);

    private final RenderedDatasetFixture data;

    ActionLayoutsTest(@TempDir Path temporary) {
        data = RenderedDatasetFixture.create(temporary);
    }

    @Test
    void ucfSportsHasClipsAsVideosOrFramesAndLeavesOutThoseWithoutBoxes() throws IOException {
        data.writeVideo("ucf action/Diving-Side/005/clip.avi", 2);
        data.writeFrames("ucf action/Run-Side/002", "5-17_7098", "5-17_7099", "5-17_7100");
        data.writeFrames("ucf action/Lifting/001", "1");
        for (String file : List.of(
                "Diving-Side/005/gt/9_99",
                "Diving-Side/005/gt/9_100",
                "Run-Side/002/gt/5-17_7099",
                "Run-Side/002/gt2/5-17_7100")) {
            data.writeText("ucf action/" + file + ".tif.txt", "1\t2\t10\t20\trun");
        }
        Dataset sports = data.open();
        assertThat(sports.title()).isEqualTo("UCF Sports (2 of 150 clips)");
        assertThat(sports.train().get(0).boxes())
                .containsExactly(new Instance("005", "Diving", "0", Tube.still(0, 1, BOX)));
        assertThat(sports.listTestTruth())
                .containsExactly(
                        new Instance("072", "Run", "0", Tube.still(1, 1, BOX)),
                        new Instance("072", "Run", "1", Tube.still(2, 2, BOX)));

        data.writeText("ucf action/Run-Side/002/gt/5-17_7099.tif.txt", "1 2 ten 20");
        assertThatThrownBy(data::open).hasMessageContaining("7099.tif.txt:1: expected x, y, width and height");
    }

    @Test
    void ucfSportsTakesActsTruthWhereItIsThere() throws IOException {
        data.writeFrames("Diving-Side/001", "1");
        data.writeFrames("Lifting/003", "1");
        // One row of unsigned bytes: frame 1, then the inclusive corners 1, 2, 10, 21.
        String tube = "(lcnumpy.core.numeric\n_frombuffer\n(C\5\1\1\2\12\25cnumpy\ndtype\n(Vu1\ntR(I1\nI5\ntVC\ntRa";
        data.writeText(
                "UCFSports-GT.pkl",
                "(Vlabels\n(VDiving\nVLifting\nlVgttubes\n(V001\n(I0\n" + tube + "dV055\n(I1\n" + tube + "ddd.");
        assertThat(data.open().train().get(0).boxes())
                .containsExactly(new Instance("055", "Lifting", "0", Tube.still(0, 0, BOX)));
    }

    @Test
    void ucfSportsOrdersFramesWithALetterAfterTheirNumber() throws IOException {
        String[] names = {"6-1_709", "6-1_709a", "6-1_709B", "6-1_710"};
        data.writeFrames("Diving-Side/001", names);
        data.writeVideo("Diving-Side/005/clip.avi", names.length);
        Tube.Builder expected = new Tube.Builder();
        for (int i = 0; i < names.length; i++) {
            expected.add(i, new Box(i, 2, i + 10, 22));
            data.writeText("Diving-Side/001/gt/" + names[i] + ".tif.txt", i + " 2 10 20 dive");
            data.writeText("Diving-Side/005/gt/" + names[i] + ".tif.txt", i + " 2 10 20 dive");
        }
        Dataset sports = data.open();
        Tube tube = expected.build();
        assertThat(sports.listTestTruth()).containsExactly(new Instance("001", "Diving", "0", tube));
        assertThat(sports.train().getFirst().boxes()).containsExactly(new Instance("005", "Diving", "0", tube));

        data.writeText("Diving-Side/005/gt/7-1_710.tif.txt", "1 2 10 20 dive");
        assertThatThrownBy(data::open).hasMessageContaining("has the same frame number as 6-1_710.tif.txt");
    }

    @Test
    void hollywood2TubesHasPointsToTrainOnAndSeveralClassesAndShotsInAClip() throws IOException {
        data.writeVideo("AVIClips/test1.avi", 3);
        data.writeVideo("AVIClips/train1.avi", 3);
        data.writeText("annotations/all_videos.txt", "Eat/test1 1\nKiss/test1 1\nEat/train1 1\n");
        data.writeText("annotations/testlist.txt", "1 2 \n");
        data.writeText("annotations/trainlist.txt", "3\n");
        writeTable("Eat/test1", new int[][] {{0, 1, 2, 11, 22}, {1, -1, -1, -1, -1}, {2, 1, 2, 11, 22}});
        writeTable("Kiss/test1", new int[][] {{1, 1, 2, 11, 22}});
        writeTable("Eat/train1", new int[][] {{0, -1, -1}, {2, 5, 6}});
        Dataset hollywood = data.open();
        assertThat(hollywood.train().get(0).points())
                .containsExactly(new PointInstance("train1", "Eat", "0", List.of(new FramePoint(2, new Point(5, 6)))));
        assertThat(hollywood.listTestTruth())
                .containsExactly(
                        new Instance(
                                "test1",
                                "Eat",
                                "0",
                                new Tube.Builder().add(0, BOX).add(2, BOX).build()),
                        new Instance("test1", "Kiss", "0", Tube.still(1, 1, BOX)));

        data.writeText("annotations/trainlist.txt", "4\n");
        assertThatThrownBy(data::open).hasMessageContaining("trainlist.txt:1: '4' is not a line");
    }

    private void writeTable(String name, int[][] rows) throws IOException {
        AptFileTest.write(data.resolveFile("gt/" + name + "/tubes.hdf5"), List.<int[][]>of(rows));
    }
}
