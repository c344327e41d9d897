package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Size;

final class InputErrorAssertions {
    private InputErrorAssertions() {}

    /** Reading the file is bad input, with a message that names it and the cause. */
    static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> LabelFiles.read(file, VideoMetadataProvider.ofSize(new Size(200, 100))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(file.toString())
                .hasMessageContaining(cause);
    }
}
