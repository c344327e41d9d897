package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TruthFileTest {
    @TempDir
    Path directory;

    @Test
    void clicksAreParsedOnce() throws IOException {
        Path file = Files.writeString(directory.resolve("clicks.csv"), "video,frame,label,x,y\na,3,run,8,6\n");
        TruthFile truth = new TruthFile(file, VideoMetadataProvider.UNKNOWN);

        assertThat(truth.lacksBoxes()).isTrue();
        Files.delete(file);

        assertThat(EventFiles.readTruth(truth, _ -> {}).getPoints()).hasSize(1);
    }

    @Test
    void boxesAreParsedOnceForBothKindsOfMetric() throws IOException {
        Path file =
                Files.writeString(directory.resolve("boxes.csv"), "video,frame,label,x1,y1,x2,y2\na,3,run,1,2,3,4\n");
        TruthFile truth = new TruthFile(file, VideoMetadataProvider.UNKNOWN);

        assertThat(truth.lacksBoxes()).isFalse();
        assertThat(GroundTruthReader.read(truth, _ -> {}).annotations().getBoxes())
                .hasSize(1);
        Files.delete(file);

        assertThat(EventFiles.readTruth(truth, _ -> {}).getBoxes()).hasSize(1);
    }
}
