package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.detection.BoxCorrectionFitter.BoxPair;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;

class BoxCorrectionTest {
    private static final Size FRAME = new Size(400, 400);
    private static final BoxPair LOOSE = new BoxPair(new Box(10, 10, 30, 50), new Box(0, 0, 40, 50), FRAME);

    @Test
    void aLooseBoxIsReproducedAtAnotherScaleDespiteAnOutlier() {
        List<BoxPair> pairs = List.of(LOOSE, new BoxPair(LOOSE.trackBox(), new Box(0, 0, 400, 400), FRAME), LOOSE);

        Box corrected = new BoxCorrectionFitter(pairs).fitClass(pairs).correctBox(new Box(120, 120, 160, 200), FRAME);

        assertThat(corrected.iou(new Box(100, 100, 180, 200))).isCloseTo(1, within(1e-9));
    }

    @Test
    void aClassWithoutBoxesFollowsTheOthers() {
        BoxCorrectionFitter fitter = new BoxCorrectionFitter(List.of(LOOSE));

        assertThat(fitter.fitClass(List.of()))
                .isEqualTo(fitter.fitClass(List.of(LOOSE)))
                .isNotEqualTo(BoxCorrection.IDENTITY);
        assertThat(new BoxCorrectionFitter(List.of()).fitClass(List.of())).isEqualTo(BoxCorrection.IDENTITY);
    }

    @Test
    void aConstantMarginEnlargesSmallBoxesMoreThanLargeOnes() {
        List<BoxPair> pairs = IntStream.range(0, 60)
                .mapToObj(index -> new BoxPair(createSquare(20 + 2 * index), createSquare(40 + 2 * index), FRAME))
                .toList();

        BoxCorrection correction = new BoxCorrectionFitter(pairs).fitClass(pairs);

        assertThat(correction.correctBox(createSquare(30), FRAME).width()).isCloseTo(50, within(4.0));
        assertThat(correction.correctBox(createSquare(130), FRAME).width()).isCloseTo(150, within(4.0));
    }

    private static Box createSquare(double side) {
        return new Box(200 - side / 2, 200 - side / 2, 200 + side / 2, 200 + side / 2);
    }
}
