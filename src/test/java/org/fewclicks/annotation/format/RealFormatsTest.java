package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("real")
class RealFormatsTest {
    private static final Path DATA = Path.of(System.getProperty("fewclicks.data", ""));

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void actPicklesHoldTheTruthOfUcfSports(int protocol) {
        assertThat(read("formats/act/ucf-sports-GT-protocol" + protocol + ".pkl")
                        .getBoxes())
                .containsExactlyInAnyOrderElementsOf(
                        read("evaluation/ucf-sports-truth.csv").getBoxes());
    }

    @Test
    void aptsExampleIsTheFirstClipOfUcfSports() {
        assertThat(AptFile.readTubes(DATA.resolve("formats/apt-tubes.hdf5")))
                .containsExactly(read("evaluation/ucf-sports-truth.csv")
                        .getBoxes()
                        .get(0)
                        .tube());
    }

    @Test
    void bothFormsOfUcf101HoldTheSameTubes() {
        AnnotationSet mat = read("ucf101-24/finalAnnots.mat");
        AnnotationSet pickle = read("ucf101-24/pyannot.pkl");
        assertThat(mat.getBoxes()).hasSize(4458);
        assertThat(mat.getBoxes().stream().map(Instance::video).distinct()).hasSize(3194);
        assertThat(Set.copyOf(pickle.getBoxes()).equals(Set.copyOf(mat.getBoxes())))
                .isTrue();
        assertThat(pickle.getFrameCounts()).isEqualTo(mat.getFrameCounts());
    }

    @Test
    void cvatWithAStartFrameAndAStep() {
        AnnotationSet labels = read("formats/cvat/for_video_annotations.xml");
        assertThat(labels.getBoxes())
                .containsExactly(new Instance("t", "II", "0", Tube.still(10, 10, new Box(3, 4, 10, 5))));
        assertThat(labels.getSizes()).containsEntry("t", new Size(25, 20));
        assertThat(labels.warnings()).contains("dropped polyline shapes: 1", "dropped attribute values: 2");
    }

    @Test
    void labelStudioAnnotations() {
        List<Instance> boxes =
                read("formats/label-studio/video_bboxes_annotation.json").getBoxes();
        assertThat(boxes).extracting(Instance::label).containsExactly("Car", "Airplane", "Possum");
        assertThat(boxes).extracting(box -> box.tube().first()).containsExactly(0, 32, 5);
        assertThat(boxes).extracting(box -> box.tube().length()).containsExactly(5, 25 + 934, 1004);
        assertThat(boxes.get(0).tube().box(2).x1()).isCloseTo(39.2667, within(1e-4));
        assertThat(boxes.get(1).tube().box(0).y2()).isCloseTo(92.08, within(0.01));
        assertThat(boxes.get(1).tube().box(0).height()).isCloseTo(15.97, within(0.01));
    }

    @Test
    void labelStudioPredictions() {
        List<Detection> detections =
                read("formats/label-studio/opossum_predictions.json").detections();
        assertThat(detections)
                .extracting(detection -> detection.instance().tube().length())
                .containsExactly(29, 29, 29, 8, 1, 2, 2);
        assertThat(detections.get(0).scores()[0]).isEqualTo(0.8882765769958496);
        assertThat(detections.get(0).instance().tube().box(0).x2()).isCloseTo(8.713831, within(1e-6));
    }

    @Test
    void avaTellsTruthFromDetections() {
        assertThat(read("evaluation/ava/eval_gt.csv").getBoxes()).isNotEmpty();
        assertThat(read("evaluation/ava/eval_pred.csv").detections()).isNotEmpty();
    }

    /** At a size of 100x100, pixels equal Label Studio's percentages. */
    private static AnnotationSet read(String file) {
        return LabelFiles.read(
                DATA.resolve(file),
                file.endsWith(".json")
                        ? VideoMetadataProvider.ofSize(new Size(100, 100))
                        : VideoMetadataProvider.UNKNOWN);
    }
}
