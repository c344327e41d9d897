package org.fewclicks.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.kernel.BFloat16Vector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountSketchTest {
    private static final CountSketch SKETCH = new CountSketch(List.of(4000, 30), 1000);

    @Test
    void aLongBlockKeepsItsNormApproximatelyAndAShortOneIsCopied() {
        float[] values = new float[4030];
        Arrays.fill(values, 0, 4000, 1);
        values[4007] = 3;

        BFloat16Vector sketch = SKETCH.sketchVector(BFloat16Vector.of(values));

        float[] sketched = new float[sketch.size()];
        sketch.addTo(sketched, 1);
        assertThat(SKETCH.getDimension()).isEqualTo(1030);
        assertThat(Arrays.copyOfRange(sketched, 1000, 1030)).isEqualTo(Arrays.copyOfRange(values, 4000, 4030));
        assertThat(sketch.getSquaredNorm()).isCloseTo(4009, within(500f));
    }

    /** Small integers have no rounding error. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anExpandedModelScoresAVectorAsTheModelScoresItsSketch(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        BFloat16Vector vector = BFloat16Vector.of(createIntegers(4030, 4030, random));
        BFloat16Vector sketch = SKETCH.sketchVector(vector);
        LinearModel model = new LinearModel(createIntegers(1030, sketch.size(), random), 0.5);

        LinearModel expanded = SKETCH.expandModel(model);

        assertThat(expanded.score(vector)).isEqualTo(model.score(sketch));
        assertThat(SKETCH.findSketchModel(expanded).orElseThrow().weights()).isEqualTo(model.weights());
        assertThat(SKETCH.findSketchModel(new LinearModel(createIntegers(4030, vector.size(), random), 0)))
                .isEmpty();
    }

    private static float[] createIntegers(int count, int paddedLength, SplittableRandom random) {
        float[] values = new float[paddedLength];
        IntStream.range(0, count).forEach(i -> values[i] = random.nextInt(-4, 5));
        return values;
    }
}
