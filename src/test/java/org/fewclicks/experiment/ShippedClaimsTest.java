package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.study.Studies;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that all shipped definitions follow, on each data set for which they have overrides. */
class ShippedClaimsTest {
    @ParameterizedTest
    @ValueSource(strings = {"demo", "jhmdb", "ucf101-24"})
    void everyClaimHasOnePrimaryContrastAndTheCommonTolerance(String dataset) {
        for (ExperimentDefinition definition : readDefinitions(dataset, ".*")) {
            assertThat(definition.claims()).allSatisfy(claim -> {
                assertThat(claim.selectPrimary(listComparisons(definition, claim)))
                        .hasSize(1);
                if (claim.test() instanceof Claim.AgainstCells test
                        && !test.interval().strict()) {
                    assertThat(Math.min(-test.interval().low(), test.interval().high()))
                            .isEqualTo(Claim.TOLERANCE);
                }
            });
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "asl-selection",
                "asl-comparison",
                "asl-loss",
                "asl-scope",
                "asl-step",
                "asl-suppression",
                "asl-videos"
            })
    void hitRatesOnJhmdbAreJudgedAndPublishedOnMasks(String name) {
        ExperimentDefinition definition = readDefinitions("jhmdb", name).getFirst();

        assertThat(definition.claims())
                .flatMap(claim -> claim.selectPrimary(listComparisons(definition, claim))
                        .getFirst()
                        .terms())
                .isNotEmpty()
                .allMatch(term -> term.getValue(Claim.METRIC).startsWith("mask-"));
        assertThat(definition.reportSpec().publishedResults().stream()
                        .filter(paper -> paper.dataset().equals("jhmdb"))
                        .flatMap(paper -> paper.rows().stream())
                        .flatMap(row -> row.numbers().keySet().stream()))
                .noneMatch(metric -> metric.matches("(frame|video)-hit@.*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jhmdb", "ucf101-24"})
    void aPublishedEffectIsThePrimaryContrastOfThePublishedNumbers(String dataset) {
        int checkedCount = 0;
        for (ExperimentDefinition definition : readDefinitions(dataset, ".*")) {
            for (Claim claim : definition.claims()) {
                ClaimComparison primary =
                        claim.selectPrimary(listComparisons(definition, claim)).getFirst();
                for (Verdict.PublishedEffect effect : claim.publishedEffects()) {
                    double[] numbers = primary.terms().stream()
                            .flatMap(term -> findPublishedNumber(definition, effect.dataset(), term).stream())
                            .mapToDouble(Double::parseDouble)
                            .toArray();
                    if (numbers.length == primary.terms().size()) {
                        assertThat(effect.value())
                                .as(claim.statement())
                                .isCloseTo(primary.statistic().applyAsDouble(numbers), within(1e-9));
                        checkedCount++;
                    }
                }
            }
        }
        assertThat(checkedCount).isGreaterThan(5);
    }

    private static Optional<String> findPublishedNumber(ExperimentDefinition definition, String dataset, Cell term) {
        return definition.reportSpec().publishedResults().stream()
                .filter(paper -> paper.dataset().equals(dataset))
                .findFirst()
                .flatMap(paper -> paper.findNumber(
                        term.without(Claim.METRIC), Map.of(), toPublishedMetric(term.getValue(Claim.METRIC))));
    }

    /** A published hit rate at IoU 0.5 is compared with ours at 0.7. */
    private static String toPublishedMetric(String metric) {
        return metric.replace("hit@0.7", "hit@0.5");
    }

    private static List<ClaimComparison> listComparisons(ExperimentDefinition definition, Claim claim) {
        return claim.listComparisons(
                Claim.listTerms(definition.sweep().expandCells(definition.keys()), definition.metrics()));
    }

    private static List<ExperimentDefinition> readDefinitions(String dataset, String namePattern) {
        return ExperimentFixture.REGISTRY.listNames().stream()
                .filter(name -> name.matches(namePattern))
                .map(name -> ExperimentDefinition.read(
                        ExperimentFixture.REGISTRY.find(name).file(), dataset, dataset, Studies.all()))
                .toList();
    }
}
