package org.fewclicks.experiment;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets.Identity;
import org.fewclicks.experiment.Verdict.Evidence;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.experiment.Verdict.PublishedEffect;

/**
 * Tests claims as docs/experiments.md describes under "Verdicts".
 *
 * @param definedTerms the terms of the definition before overrides
 * @param terms the terms of this run
 */
record ClaimEvaluator(
        List<Cell> definedTerms, List<Cell> terms, Measurements measurements, Identity dataset, List<Dataset> splits) {
    private record Contrast(ClaimComparison comparison, Evidence evidence) {
        boolean hasOutcome(Outcome outcome) {
            return evidence.outcome() == outcome;
        }

        boolean hasEstimateAsClaimed() {
            return comparison.interval().classify(evidence.value(), evidence.value()) == Outcome.HOLDS;
        }

        boolean isSmallerThan(PublishedEffect effect) {
            return comparison.interval().isSmallerThan(effect.value(), evidence.low(), evidence.high());
        }
    }

    private record Decision(Outcome outcome, Contrast contrast) {}

    Verdict evaluate(Claim claim) {
        List<ClaimComparison> comparisons = claim.listComparisons(terms);
        Set<Cell> measured = measurements.replicates().keySet();
        boolean complete = Stream.concat(comparisons.stream(), claim.listComparisons(definedTerms).stream())
                .flatMap(comparison -> comparison.terms().stream())
                .distinct()
                .allMatch(term -> measured.contains(term)
                        || (!terms.contains(term) && measured.stream().anyMatch(run -> run.contains(term))));
        List<Contrast> contrasts = computeContrasts(comparisons, claim.selectPrimary(comparisons));
        Optional<PublishedEffect> published = selectPublishedEffect(claim);
        // A claim is testable on a data set on which the paper tested it.
        Optional<String> obstacle = claim.requirement()
                .filter(_ -> published.filter(this::isOnThisDataset).isEmpty())
                .filter(requirement -> !splits.stream().allMatch(requirement::isMetBy))
                .map(DataRequirement::describeViolation)
                .or(() -> Optional.of(complete ? "its metric does not apply to this data" : "its cells were not run")
                        .filter(_ -> contrasts.isEmpty()));
        if (obstacle.isPresent()) {
            return new Verdict(
                    claim.statement(),
                    Outcome.NOT_TESTABLE,
                    complete,
                    contrasts.stream().map(Contrast::evidence).toList(),
                    obstacle.get(),
                    Optional.empty());
        }
        Decision decision = decide(contrasts, published);
        return new Verdict(
                claim.statement(),
                decision.outcome() == Outcome.HOLDS && !complete ? Outcome.UNCLEAR : decision.outcome(),
                complete,
                contrasts.stream()
                        .map(contrast -> contrast.equals(decision.contrast())
                                ? contrast.evidence().asDecisive()
                                : contrast.evidence())
                        .toList(),
                "",
                published);
    }

    /** @param contrasts not empty, with the primary ones first */
    private static Decision decide(List<Contrast> contrasts, Optional<PublishedEffect> published) {
        List<Contrast> primary = contrasts.stream()
                .filter(contrast -> contrast.evidence().primary())
                .toList();
        List<Contrast> required = primary.isEmpty() ? contrasts : primary;
        return findDecision(Outcome.FAILS, contrasts, contrast -> contrast.hasOutcome(Outcome.FAILS))
                .or(() -> published
                        .filter(effect -> primary.stream().allMatch(contrast -> contrast.isSmallerThan(effect)))
                        .flatMap(_ -> findDecision(Outcome.SMALLER_THAN_PUBLISHED, primary, _ -> true)))
                .or(() -> findDecision(Outcome.UNCLEAR, required, contrast -> contrast.hasOutcome(Outcome.UNCLEAR)))
                .or(() -> findDecision(Outcome.UNCLEAR, contrasts, contrast -> !contrast.hasEstimateAsClaimed()))
                .orElseGet(() -> new Decision(Outcome.HOLDS, contrasts.getFirst()));
    }

    private static Optional<Decision> findDecision(
            Outcome outcome, List<Contrast> contrasts, Predicate<Contrast> condition) {
        return contrasts.stream().filter(condition).findFirst().map(contrast -> new Decision(outcome, contrast));
    }

    /** The primary contrasts, then the others, as two families. Skips those whose cells or metric are missing. */
    private List<Contrast> computeContrasts(List<ClaimComparison> comparisons, List<ClaimComparison> primary) {
        List<ClaimComparison> available = comparisons.stream()
                .filter(comparison -> measurements.replicates().keySet().containsAll(comparison.terms())
                        && Double.isFinite(measurements.computeValue(comparison.terms(), comparison.statistic())))
                .toList();
        return Stream.of(true, false)
                .flatMap(isPrimary -> {
                    List<ClaimComparison> family = available.stream()
                            .filter(comparison -> primary.contains(comparison) == isPrimary)
                            .toList();
                    return family.stream().map(comparison -> computeContrast(comparison, isPrimary, family.size()));
                })
                .filter(contrast -> !contrast.comparison().lenient() || contrast.hasOutcome(Outcome.FAILS))
                .toList();
    }

    private Contrast computeContrast(ClaimComparison comparison, boolean primary, int familySize) {
        Estimate estimate = new Estimate(
                measurements.computeValue(comparison.terms(), comparison.statistic()),
                measurements
                        .computeError(comparison.terms(), comparison.statistic())
                        .computeHalfWidth(familySize));
        double low = Math.max(estimate.getLow(), -comparison.maxMagnitude());
        double high = Math.min(estimate.getHigh(), comparison.maxMagnitude());
        AcceptanceInterval interval = comparison.interval();
        return new Contrast(
                comparison,
                new Evidence(
                        comparison.description(),
                        estimate.value(),
                        low,
                        high,
                        interval.describe(),
                        interval.classify(low, high),
                        primary,
                        familySize,
                        false));
    }

    /** The effect on this data set, or else the smallest, which is the hardest to exclude. */
    private Optional<PublishedEffect> selectPublishedEffect(Claim claim) {
        return claim.publishedEffects().stream()
                .min(Comparator.comparing((PublishedEffect effect) -> !isOnThisDataset(effect))
                        .thenComparingDouble(effect -> Math.abs(effect.value())));
    }

    private boolean isOnThisDataset(PublishedEffect effect) {
        return dataset.isDerivedFrom(effect.dataset());
    }
}
