package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.fewclicks.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
    /** The custom data set has boxes, points, person boxes and proposals. The DAVIS one has masks. */
    @ParameterizedTest
    @CsvSource({"custom, 4289c62ce233", "davis, 2d6b78ea081d"})
    void aFingerprintEqualsThatOfTheFirstRelease(String name, String expected, @TempDir Path cacheDirectory) {
        Dataset dataset = Datasets.open(
                Optional.of(Path.of("src/test/resources/released", name)),
                DataSettings.DEFAULT,
                new Cache(cacheDirectory));

        assertThat(dataset.fingerprint().toShortHex()).isEqualTo(expected);
    }

    /** The whole fingerprint of the demo set also hashes the encoded videos, whose bytes may depend on the processor. */
    @Test
    void theKeyOfTheDemoPersonBoxesEqualsThatOfTheFirstRelease() {
        assertThat(DemoSet.createPersonBoxes(DemoSize.SMALL).key().toShortHex()).isEqualTo("49012f83d7f4");
    }
}
