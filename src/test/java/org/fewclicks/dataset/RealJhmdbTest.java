package org.fewclicks.dataset;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("real")
class RealJhmdbTest {
    private final Path data = Path.of(System.getProperty("fewclicks.data"));

    @Test
    void hasThePublishedCountsAndTheTightBoxOfEveryMask() {
        Dataset jhmdb = open(EvaluationSplit.TEST);
        List<Sample> all =
                Stream.concat(jhmdb.train().stream(), jhmdb.test().stream()).toList();

        assertThat(jhmdb.classes()).hasSize(21);
        assertThat(jhmdb.train()).hasSize(660);
        assertThat(jhmdb.test()).hasSize(268);
        assertThat(all.stream().mapToInt(sample -> sample.video().frameCount()).sum())
                .isEqualTo(31_838);
        assertThat(indexTubes(all.stream().flatMap(sample -> sample.boxes().stream())))
                .isEqualTo(indexTubes(CsvFiles.readBoxes(data.resolve("evaluation/jhmdb-truth.csv")).stream()));
        assertThat(jhmdb.persons().orElseThrow().apply(all.get(0).video())).isNotEmpty();
    }

    @Test
    void validatesOnAThirdOfEachClassAndSplitsNoSource() {
        Dataset validation = open(EvaluationSplit.VALIDATION);
        Map<String, Long> trainCounts = countByClass(validation.train());

        assertThat(validation.train().size() + validation.test().size()).isEqualTo(660);
        assertThat(countByClass(validation.test()))
                .hasSize(21)
                .allSatisfy((label, validationCount) -> assertThat(
                                (double) validationCount / (validationCount + trainCounts.getOrDefault(label, 0L)))
                        .as(label)
                        .isBetween(0.25, 0.42));
        assertThat(listSources(validation.test())).doesNotContainAnyElementsOf(listSources(validation.train()));
    }

    private Dataset open(EvaluationSplit evaluationSplit) {
        return Datasets.open(
                Optional.of(data.resolve("jhmdb")),
                new DataSettings(1, evaluationSplit, DemoSize.FULL),
                Cache.from(System.getenv()));
    }

    private static Map<String, Tube> indexTubes(Stream<Instance> instances) {
        return instances.collect(toMap(instance -> instance.video() + " " + instance.label(), Instance::tube));
    }

    private static Map<String, Long> countByClass(List<Sample> samples) {
        return samples.stream()
                .collect(groupingBy(sample -> sample.boxes().get(0).label(), counting()));
    }

    /** Strips the class, HMDB's five tags and the clip's number. */
    private static List<String> listSources(List<Sample> samples) {
        return samples.stream()
                .map(sample -> sample.video().name().replaceFirst("(.+)/(.+)_\\1(_[^_]+){6}", "$2"))
                .toList();
    }
}
