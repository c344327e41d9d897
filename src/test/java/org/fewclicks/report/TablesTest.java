package org.fewclicks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.ToyExperimentFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {
    private static final String SWEEP = "metrics: correct\nsweep: {stride: [1, 5], noise: [0, 10]}\n";

    @TempDir
    Path directory;

    @Test
    void aKeyCanFormTheColumns() {
        Block.TableBlock table =
                Tables.tabulateMeasured(new ToyExperimentFixture(directory).run(SWEEP + "table: {columns: noise}"));

        assertThat(PlainText.render(List.of(table))).isEqualTo("""
                stride  metric         noise 0       noise 10
                ------  -------  -------------  -------------
                1       correct  0.670 ± 0.065  0.620 ± 0.065
                5       correct  0.630 ± 0.065  0.580 ± 0.065
                """);
    }

    @Test
    void cellsCanFormTheColumns() {
        Block.TableBlock table = Tables.tabulateMeasured(
                new ToyExperimentFixture(directory).run(SWEEP + "table: {columns: cells}", "stride=1"));

        assertThat(table.header()).containsExactly("metric", "stride 1, noise 0", "stride 1, noise 10");
        assertThat(table.rows()).containsExactly(List.of("correct", "0.670 ± 0.065", "0.620 ± 0.065"));
    }

    @Test
    void anotherWorksRowIsNeverMatchedToACell() {
        Results results = new ToyExperimentFixture(directory).run(SWEEP + """
                paper:
                  dataset: demo
                  rows:
                    - {work: Others 2017, stride: 1, noise: 0, correct: 0.1}
                    - {stride: 5, noise: 0, supervision: point, correct: 0.2}
                    - {stride: 5, noise: 10, supervision: box, correct: 0.3}
                """);

        assertThat(ResultsCsv.format(results).lines().map(line -> line.split(",", -1)[6]))
                .containsExactly("paper", "", "", "0.2", "");
        assertThat(Tables.tabulatePublished(
                                results.reportSpec().publishedResults().get(0), "noise")
                        .rows())
                .map(row -> row.get(0))
                .containsExactly("Others 2017", "this paper", "this paper");
    }

    @Test
    void theDemoSetIsMarkedSynthetic() {
        assertThat(PlainText.render(
                        ReportBuilder.build(new ToyExperimentFixture(directory).run(SWEEP), Optional.empty())))
                .contains("Measured, on Demo set (synthetic)");
    }
}
