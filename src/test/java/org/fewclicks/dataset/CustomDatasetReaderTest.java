package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CustomDatasetReaderTest {
    private static final String BOXES = "video,frame,label,x1,y1,x2,y2\n";

    private final RenderedDatasetFixture data;

    CustomDatasetReaderTest(@TempDir Path temporary) throws IOException {
        data = RenderedDatasetFixture.create(temporary);
        data.writeVideo("videos/day 1/a.MP4", 3);
        data.writeFrames("videos/day 1", "thumbnail");
        data.writeFrames("videos/b", "1", "2");
        data.writeText("videos/._junk.mp4", "junk");
        data.writeText("points.csv", "video,frame,label,x,y\nday 1/a,2,run,5,6\n");
        data.writeText("boxes.csv", BOXES + "b,1,run,1,2,3,4\n");
        data.writeText("split.csv", "video,split\nday 1/a,train\nb,test\n");
    }

    @Test
    void videosAreFilesOrFrameDirectories() throws IOException {
        assertThat(listVideoNames().getNames()).containsExactly("b", "day 1/a");
        Dataset dataset = data.open();
        assertThat(dataset.id()).isEqualTo("own-my-data");
        assertThat(dataset.train().get(0).points()).hasSize(1);
        assertThat(dataset.listTestTruth())
                .containsExactly(new Instance("b", "run", "0", Tube.still(1, 1, new Box(1, 2, 3, 4))));

        data.writeVideo("videos/b.mp4", 1);
        assertRejected("would both be video 'b'");
    }

    @Test
    void aSplitAsASpreadsheetSavesItIsTheSameDataSet() throws IOException {
        CacheKey clean = data.open().fingerprint();
        data.writeText(
                "split.csv", "\uFEFFOur split\r\n\r\nSplit;Video;Note\r\nTest;b;\r\n;;\r\nTRAINING;day 1/a.MP4;ok\r\n");
        assertThat(data.open().fingerprint()).isEqualTo(clean);
    }

    @Test
    void labelsMayStayInTheirToolsFormat() throws IOException {
        CacheKey clean = data.open().fingerprint();
        Path csv = data.resolveFile("boxes.csv");
        AnnotationExporter.convert(
                csv,
                Optional.empty(),
                data.resolveFile("boxes.json"),
                Optional.empty(),
                Optional.empty(),
                listVideoNames());
        assertRejected("has both boxes.csv and boxes.json");
        Files.delete(csv);
        assertThat(data.open().fingerprint()).isEqualTo(clean);
    }

    @Test
    void errorsInTheSplitNameTheirLine() throws IOException {
        assertSplitRejected("day 1/b,train\n", "split.csv:2: unknown video 'day 1/b'; did you mean 'day 1/a'?");
        assertSplitRejected("b,train\nb,test\n", "split.csv:3: video 'b' is already listed on line 2");
        assertSplitRejected("b,val\n", "split.csv:2: split must be train or test, not 'val'");
        assertSplitRejected("b,train\nday 1/a,test\n", "split.csv:3: test video 'day 1/a' has only points");
    }

    @Test
    void labelsMustBelongToAVideo() throws IOException {
        data.writeText("boxes.csv", BOXES + "B,1,run,1,2,3,4\n");
        assertRejected("boxes.csv: unknown video 'B'; did you mean 'b'?");
        data.writeText("boxes.csv", BOXES + "b,2,run,1,2,3,4\n");
        assertRejected("has frames 0 to 1");
        data.writeText("boxes.csv", BOXES);
        assertRejected("no test video has a box");
    }

    private VideoDirectory listVideoNames() {
        return new VideoDirectory(data.root().resolve("videos"), data.cache());
    }

    private void assertSplitRejected(String rows, String cause) throws IOException {
        data.writeText("split.csv", "video,split\n" + rows);
        assertRejected(cause);
    }

    private void assertRejected(String cause) {
        assertThatThrownBy(data::open).isInstanceOf(BadInputException.class).hasMessageContaining(cause);
    }
}
