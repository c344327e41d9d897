package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.fewclicks.annotation.Instance;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.video.FrameTiming;
import org.fewclicks.video.PixelGrid;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Needs the videos of both data sets, in {@code ucf101-24} and {@code ucf-sports} under {@code FEWCLICKS_UCF}. */
@Tag("real")
@EnabledIfEnvironmentVariable(named = "FEWCLICKS_UCF", matches = ".+")
class RealUcfTest {
    private final Path root =
            Path.of(System.getenv().getOrDefault("FEWCLICKS_UCF", "")).toAbsolutePath();
    private final Path temporary;
    private final Cache cache;

    RealUcfTest(@TempDir Path temporary) {
        this.temporary = temporary;
        cache = new Cache(temporary.resolve("cache"));
    }

    /** The expected counts are the annotations' {@code numf}. The last video has packed B-frames. */
    @ParameterizedTest
    @CsvSource({
        "Basketball/v_Basketball_g18_c04, 188",
        "GolfSwing/v_GolfSwing_g22_c03, 348",
        "CricketBowling/v_CricketBowling_g24_c04, 54"
    })
    void videosWithDroppedFramesHaveTheAnnotatedLength(String name, int expectedFrameCount) {
        Path file = root.resolve("ucf101-24/UCF-101/" + name + ".avi");
        assertThat(Video.open(name, file, FrameTiming.TIMESTAMP, PixelGrid.STORED, cache)
                        .frameCount())
                .isEqualTo(expectedFrameCount);
        assertThat(Video.open(name, file, cache).frameCount()).isLessThan(expectedFrameCount);
    }

    @Test
    void theSubsetHasTwentyTrainingAndTenTestVideosPerClass() {
        DatasetIndex subset = SubsetSampler.sample(new Ucf101Reader().load(root.resolve("ucf101-24"), 1, cache), 30);
        assertThat(countByClass(subset.train()).values()).containsOnly(20L);
        assertThat(countByClass(subset.test()).values()).containsOnly(10L);
    }

    /** Clip 065 is Riding-Horse/007, which has frames such as {@code 70001a}. */
    @Test
    void ucfSportsBoxFilesAgreeWithActsPickle() throws IOException {
        Path withoutPickle = Files.createDirectory(temporary.resolve("sports"));
        Files.createSymbolicLink(withoutPickle.resolve("ucf action"), root.resolve("ucf-sports/ucf action"));
        assertThat(readBoxes(withoutPickle, "065"))
                .isNotEmpty()
                .isEqualTo(readBoxes(root.resolve("ucf-sports"), "065"));
    }

    private List<Instance> readBoxes(Path directory, String name) {
        Entry entry = new UcfSportsReader()
                .load(directory, 1, cache).getEntries().stream()
                        .filter(candidate -> candidate.name().equals(name))
                        .findFirst()
                        .orElseThrow();
        return entry.annotationReader()
                .apply(Video.open(name, entry.path(), cache))
                .boxes();
    }

    private static Map<List<String>, Long> countByClass(List<Entry> entries) {
        return entries.stream().collect(Collectors.groupingBy(Entry::classes, Collectors.counting()));
    }
}
