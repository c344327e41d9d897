package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("real")
class RealLayoutsTest {
    private static final Path DATA = Path.of(System.getProperty("fewclicks.data", ""));

    private final Cache cache;

    RealLayoutsTest(@TempDir Path temporary) {
        cache = new Cache(temporary);
    }

    @Test
    void davis2016IsComplete() {
        Dataset davis = Datasets.open(Optional.of(DATA.resolve("davis2016")), DataSettings.DEFAULT, cache);
        assertThat(davis.train()).hasSize(30);
        assertThat(davis.test()).hasSize(20);
        assertThat(davis.train().stream()
                        .mapToInt(sample -> sample.video().frameCount())
                        .sum())
                .isEqualTo(2079);
        assertThat(davis.test().stream()
                        .flatMap(sample -> davis.masks().orElseThrow().apply(sample.video()).stream())
                        .mapToInt(object -> object.masks().size())
                        .sum())
                .isEqualTo(1376);
    }

    /** The area and the box are those of the grey channel, decoded separately. */
    @Test
    void theAlphaOfAGreyMaskIsNoObject() {
        List<Mask> masks = List.copyOf(new MaskDirectory(DATA, false)
                .readObjectMasks(DATA.resolve("formats/davis-grey-alpha-mask.png"), new Size(854, 480))
                .values());
        assertThat(masks).extracting(Mask::area).containsExactly(46035);
        assertThat(masks.get(0).computeBoundingBox()).contains(new Box(92, 160, 440, 390));
    }

    @Test
    void ucfSportsHasLansSplitAndThePublishedTruth() {
        Path directory = DATA.resolve("ucf-sports");
        assertThat(UcfSportsReader.listClips())
                .isEqualTo(Directories.parseLines(
                        directory.resolve("UCF-Sports_videos.txt"),
                        line -> new UcfSportsReader.UcfSportsEntry(
                                line.tokens().get(0),
                                line.tokens().get(6).replaceFirst("(/\\d{3})/.*", "$1"),
                                line.tokens().get(1),
                                line.tokens().get(2).equals("test"))));
        assertThat(listLabels(new UcfSportsReader()
                                .load(directory, 1, cache)
                                .test()
                                .get(0))
                        .boxes())
                .containsExactly(CsvFiles.readBoxes(DATA.resolve("evaluation/ucf-sports-truth.csv"))
                        .get(0));
    }

    /** Empty files replace the videos that {@code DATA} lacks. */
    @Test
    void ucf101HasItsSplitAndItsTubesFitTheVideos(@TempDir Path copy) throws IOException {
        Path original = DATA.resolve("ucf101-24").toAbsolutePath();
        for (String name : List.of("finalAnnots.mat", "ucfTrainTestlist")) {
            Files.createSymbolicLink(copy.resolve(name), original.resolve(name));
        }
        for (String name :
                LabelsByVideo.read(copy.resolve("finalAnnots.mat")).boxes().keySet()) {
            Path video = Path.of("UCF-101", name + ".avi");
            Files.createDirectories(copy.resolve(video).getParent());
            if (Files.exists(original.resolve(video))) {
                Files.createSymbolicLink(copy.resolve(video), original.resolve(video));
            } else {
                Files.createFile(copy.resolve(video));
            }
        }
        DatasetIndex index = new Ucf101Reader().load(copy, 1, cache);
        assertThat(index.train()).hasSize(2284);
        assertThat(index.test()).hasSize(910);
        assertThat(index.test().stream()
                        .filter(entry -> Files.isSymbolicLink(entry.path()))
                        .limit(4))
                .isNotEmpty()
                .allSatisfy(entry -> assertThat(listLabels(entry).boxes()).isNotEmpty());
    }

    @Test
    void hollywood2TubesHasItsSplit() {
        assertThat(Hollywood2TubesReader.readClassesByClip(DATA.resolve("hollywood2tubes"), false))
                .hasSize(823);
        assertThat(Hollywood2TubesReader.readClassesByClip(DATA.resolve("hollywood2tubes"), true))
                .hasSize(884);
    }

    private VideoAnnotations listLabels(Entry entry) {
        Video video = Video.open(entry.name(), entry.path(), cache);
        VideoAnnotations labels = entry.annotationReader().apply(video);
        AnnotationValidator.check(labels, video);
        return labels;
    }
}
