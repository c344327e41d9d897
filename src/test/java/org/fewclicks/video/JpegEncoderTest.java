package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JpegEncoderTest {
    @ParameterizedTest
    @CsvSource({"64,48", "63,47", "957,539"})
    void anotherDecoderReadsTheSameSizeAndColors(int width, int height) throws IOException {
        Size size = new Size(width, height);

        BufferedImage image =
                ImageIO.read(new ByteArrayInputStream(JpegEncoder.encode(TestPatterns.createFrame(size, 5))));

        assertThat(new Size(image.getWidth(), image.getHeight())).isEqualTo(size);
        TestPatterns.assertQuadrants(
                new Frame(size, ((DataBufferByte) image.getRaster().getDataBuffer()).getData()),
                TestPatterns.getQuadrantColors(5));
    }
}
