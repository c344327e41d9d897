package org.fewclicks.study.activelabeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.ConnectedComponent;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.Heatmap;
import org.fewclicks.nn.InstanceRegion;
import org.fewclicks.nn.VosObject;
import org.fewclicks.study.activelabeling.ViterbiTubeLinker.ScoredTube;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;

class ViterbiTubeLinkerTest {
    private static final Size GRID_SIZE = new Size(16, 8);
    private static final Size FRAME_SIZE = new Size(160, 80);
    private static final Box LEFT = new Box(10, 20, 50, 70);
    private static final Box RIGHT = new Box(100, 20, 140, 70);

    @Test
    void aUniformComponentHasItsExactBox() {
        List<ConnectedComponent> components = ConnectedComponent.findComponents(createHeatmap(0.8f, 0));

        assertThat(components).hasSize(1);
        assertThat(components.get(0).box().scaled(160, 80).iou(LEFT)).isCloseTo(1, within(1e-6));
        assertThat(components.get(0).score()).isCloseTo(0.8, within(1e-6));
    }

    @Test
    void aPathStaysWithItsActorWhenAnotherIsBrieflyStronger() {
        List<Heatmap> heatmaps = IntStream.range(0, 30)
                .mapToObj(frame -> createHeatmap(0.8f, frame >= 10 && frame < 16 ? 0.95f : 0.5f))
                .toList();

        List<ScoredTube> tubes = new ViterbiTubeLinker(1, 0).linkTubes(heatmaps, FRAME_SIZE);

        assertThat(tubes).hasSize(1);
        assertThat(tubes.get(0).tube().length()).isEqualTo(30);
        assertThat(tubes.get(0).tube().box(13).iou(LEFT)).isCloseTo(1, within(1e-6));
    }

    @Test
    void tubesAreTrimmedAtTheStrengthThreshold() {
        List<Heatmap> heatmaps = IntStream.range(0, 100)
                .mapToObj(frame ->
                        createHeatmap(frame >= 20 && frame < 70 ? 1 : 0.01f, frame >= 30 && frame < 60 ? 0.99f : 0))
                .toList();

        List<ScoredTube> tubes = new ViterbiTubeLinker(2, 0.5).linkTubes(heatmaps, FRAME_SIZE);

        assertThat(tubes).hasSize(2);
        assertThat(List.of(tubes.get(0).tube().first(), tubes.get(0).tube().last()))
                .containsExactly(20, 69);
        assertThat(tubes.get(1).tube().first()).isBetween(29, 31);
        assertThat(tubes.get(1).tube().box(5).iou(RIGHT)).isCloseTo(1, within(1e-6));
        assertThat(new ViterbiTubeLinker(1, 0.5).linkTubes(heatmaps.subList(0, 15), FRAME_SIZE))
                .isEmpty();
        assertThat(new ViterbiTubeLinker(1, 0).linkTubes(List.of(createHeatmap(0, 0)), FRAME_SIZE))
                .isEmpty();
    }

    @Test
    void linkerSettingsDependOnlyOnLabeledFrames() {
        InstanceRegion region = InstanceRegion.of("a", LEFT, FRAME_SIZE);
        AnnotationOracle oracle = new AnnotationOracle(
                CacheKey.of("truth"),
                List.of(new AnnotationOracle.FrameGroundTruth(
                        List.of(List.of(region), List.of(), List.of(region, region)))));

        assertThat(ViterbiTubeLinker.of(oracle.labelFrames(oracle.createEmptyPool(), List.of(new FrameId(0, 0)))))
                .isEqualTo(new ViterbiTubeLinker(1, 0));
        assertThat(ViterbiTubeLinker.of(
                        oracle.labelFrames(oracle.createEmptyPool(), List.of(new FrameId(0, 1), new FrameId(0, 2)))))
                .isEqualTo(new ViterbiTubeLinker(2, 0.5));
    }

    @Test
    void overlappingCellsGoToTheMoreProbableObject() {
        Video video = new Video("v", Path.of("v"), FRAME_SIZE, 2, CacheKey.of("v"));
        Mask unused = new Mask(FRAME_SIZE, new BitSet());

        List<NavigableMap<Integer, Mask>> masks = MaskDecoder.decode(
                List.of(new VosObject(video, List.of(0, 1), unused), new VosObject(video, List.of(1), unused)),
                List.of(
                        List.of(createHeatmap(0.7f, 0.9f), createHeatmap(0.7f, 0.9f)),
                        List.of(createHeatmap(0.9f, 0.7f))));

        assertThat(masks.get(0).values())
                .extracting(mask -> mask.contains(30, 45))
                .containsExactly(true, false);
        assertThat(masks.get(0).values()).allMatch(mask -> mask.contains(120, 45));
        assertThat(masks.get(1).values())
                .singleElement()
                .matches(mask -> mask.contains(30, 45) && !mask.contains(120, 45));
    }

    private static Heatmap createHeatmap(float left, float right) {
        float[] values = new float[GRID_SIZE.area()];
        for (int y = 2; y < 7; y++) {
            for (int x = 0; x < 4; x++) {
                values[y * 16 + 1 + x] = left;
                values[y * 16 + 10 + x] = right;
            }
        }
        return new Heatmap(GRID_SIZE, values);
    }
}
