package org.fewclicks.report.figure;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlotTest {
    private static final int SIDE = 300;

    @Test
    void anErrorBarIsVisibleOnABlackBar() {
        Plot plot = new Plot(XAxis.createCategorical("", List.of("a")), "y");
        plot.addBand(new double[] {-0.4, 0.4}, new double[2], new double[] {1, 1}, Color.BLACK);
        plot.addOutlinedErrorBar(0, 0.2, 0.9);
        BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);

        plot.toDrawable(SIDE, SIDE).paint(image.createGraphics(), 0, 0);

        List<Integer> rowWithinBar = IntStream.range((int) plot.toScreenX(-0.3), (int) plot.toScreenX(0.3))
                .mapToObj(x -> new Color(image.getRGB(x, SIDE / 2)).getGreen())
                .toList();
        assertThat(rowWithinBar).startsWith(0).endsWith(0).anyMatch(brightness -> brightness > 128);
    }
}
