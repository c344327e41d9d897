package org.fewclicks.report.figure;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColorPaletteTest {
    @Test
    void seriesThatShareOneValueGetTheColorsOfTheirOtherValues() {
        List<List<String>> series =
                List.of(List.of("paper", "point"), List.of("ours", "point"), List.of("ours", "video-label"));

        assertThat(series.stream().map(new ColorPalette(series)::getColor))
                .containsExactly(new Color(0xD55E00), new Color(0x009E73), new Color(0xE69F00));
    }

    @Test
    void aMethodKeepsItsColorAmongAnySeries() {
        List<String> apu = List.of("apu");
        List<List<String>> many = List.of(List.of("new"), List.of("apu", "5"), List.of("random"), apu);
        ColorPalette palette = new ColorPalette(many);

        assertThat(palette.getColor(apu)).isEqualTo(new ColorPalette(List.of(apu)).getColor(apu));
        assertThat(many).map(palette::getColor).doesNotHaveDuplicates();
    }

    @Test
    void tenSeriesHaveDistinctMarkersAndMoreNeverShareBothColorAndMarker() {
        List<List<String>> series = IntStream.range(0, 40)
                .mapToObj(index -> List.of("series" + index))
                .toList();
        ColorPalette palette = new ColorPalette(series);

        assertThat(series.subList(0, 10)).map(palette::getMarker).doesNotHaveDuplicates();
        assertThat(series)
                .map(key -> List.of(palette.getColor(key), palette.getMarker(key)))
                .doesNotHaveDuplicates();
    }
}
