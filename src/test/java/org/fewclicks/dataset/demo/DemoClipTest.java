package org.fewclicks.dataset.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.demo.DemoClip.Rendered;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoClipTest {
    private final DemoClip clip =
            DemoClip.list(Difficulty.STANDARD, "train", 1, 1).get(0);

    @Test
    void renderingIsCachedAndRestoresACorruptFileByteForByte(@TempDir Path directory) throws IOException {
        Cache cache = new Cache(directory);
        Rendered first = clip.render(cache);
        byte[] bytes = Files.readAllBytes(first.file());
        FileTime epoch = FileTime.fromMillis(0);
        Files.setLastModifiedTime(first.file(), epoch);

        assertThat(clip.render(cache)).isEqualTo(first);
        assertThat(Files.getLastModifiedTime(first.file())).isEqualTo(epoch);

        Files.write(first.file(), Arrays.copyOf(bytes, bytes.length / 2));
        assertThat(clip.render(cache)).isEqualTo(first);
        assertThat(first.file()).hasBinaryContent(bytes);
    }

    @Test
    void boxesBoundTheMasksAndPersonBoxesAreNoisy(@TempDir Path directory) {
        Tube tube = clip.render(new Cache(directory)).boxes().get(0).tube();
        MaskInstance masks = clip.renderMasks().get(0);

        assertThat(masks.masks())
                .hasSize(tube.length())
                .allSatisfy(
                        (frame, mask) -> assertThat(mask.computeBoundingBox()).isEqualTo(tube.boxOn(frame)));
        List<Double> overlaps = clip.simulatePersonBoxes().stream()
                .flatMap(person -> tube.boxOn(person.frame()).map((Box truth) -> truth.iou(person.box())).stream())
                .toList();
        assertThat(overlaps).as("detections of other bodies").contains(0.0);
        assertThat(overlaps).as("no copy of the truth").allMatch(iou -> iou < 0.99);
        assertThat(overlaps.stream().filter(iou -> iou > 0.5).count())
                .as("most frames found, some missed")
                .isBetween(tube.length() / 2L, tube.length() - 1L);
    }
}
