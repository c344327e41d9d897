package org.fewclicks.report;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.base.NameLookup;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Verdict;
import org.fewclicks.experiment.Verdict.Evidence;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.report.Block.Details;
import org.fewclicks.report.Block.Heading;
import org.fewclicks.report.Block.Paragraph;
import org.fewclicks.report.Block.TableBlock;

/** The part of an experiment's report that gives each claim's verdict, the number that was tested, and all contrasts. */
final class ClaimsSection {
    static final String VERDICT = "verdict";

    private ClaimsSection() {}

    static List<Block> build(Results results) {
        List<Verdict> verdicts = results.verdicts();
        if (verdicts.isEmpty()) {
            return List.of();
        }
        String dataset = results.provenance().dataset().title();
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Heading(2, "Claims, on " + dataset));
        List<List<String>> rows = new ArrayList<>();
        List<Block> tests = new ArrayList<>();
        for (Verdict verdict : verdicts) {
            String number = String.valueOf(rows.size() + 1);
            rows.add(List.of(
                    number,
                    NameLookup.toExternalName(verdict.outcome()),
                    verdict.statement() + (verdict.complete() ? "" : " (not all of its cells were run)")));
            tests.add(new Paragraph("Claim " + number + ": " + describeTest(verdict)));
        }
        blocks.add(new TableBlock(List.of("no.", VERDICT, "claim"), rows, 3));
        blocks.addAll(tests);
        if (!hasCorrectedVerdicts(results)) {
            blocks.add(
                    new Paragraph(
                            "These verdicts have no primary contrast and no correction for multiplicity, and"
                                    + " their intervals treat clips of one source as independent. Measure again to apply the current rules."));
        }
        List<Block> evidence = new ArrayList<>();
        for (Verdict verdict : verdicts) {
            if (!verdict.evidence().isEmpty()) {
                evidence.add(new Heading(3, verdict.statement()));
                evidence.add(new TableBlock(
                        List.of(VERDICT, "quantity", "claimed", "measured", "interval", "level"),
                        verdict.evidence().stream()
                                .map(ClaimsSection::formatRow)
                                .toList(),
                        3));
            }
        }
        blocks.add(new Details("Evidence, on " + dataset, evidence));
        return List.copyOf(blocks);
    }

    /** Whether the results were measured by a build that resamples sources and corrects for multiplicity. */
    static boolean hasCorrectedVerdicts(Results results) {
        return results.provenance().testSourceCount() > 0;
    }

    /** The decisive contrast's value with its interval, as in {@code 0.012 (-0.004 to 0.028)}. */
    static String formatEstimate(Evidence contrast) {
        return NumberFormatter.formatShort(contrast.value()) + " (" + formatInterval(contrast) + ")";
    }

    private static String describeTest(Verdict verdict) {
        return verdict.findDecisiveEvidence()
                .map(contrast -> describeContrast(verdict, contrast))
                .orElse(
                        verdict.reason().isEmpty()
                                ? "no contrast decided it."
                                : "not testable, because " + verdict.reason() + ".");
    }

    private static String describeContrast(Verdict verdict, Evidence contrast) {
        long holdingCount = verdict.evidence().stream()
                .filter(other -> other.outcome() == Outcome.HOLDS)
                .count();
        return contrast.description() + " is " + formatEstimate(contrast) + ", claimed to be "
                + contrast.claimedInterval() + "."
                + verdict.publishedEffect()
                        .filter(_ -> contrast.primary())
                        .map(effect -> " Published, on " + effect.dataset() + ": "
                                + NumberFormatter.formatShort(effect.value()) + ".")
                        .orElse("")
                + (verdict.outcome() == Outcome.UNCLEAR
                        ? " Smallest detectable effect: "
                                + NumberFormatter.formatShort(contrast.computeMinDetectableEffect()) + "."
                        : "")
                + (verdict.evidence().size() > 1
                        ? " Contrasts that hold: " + holdingCount + " of "
                                + verdict.evidence().size() + "."
                        : "");
    }

    private static List<String> formatRow(Evidence contrast) {
        return List.of(
                NameLookup.toExternalName(contrast.outcome()),
                (contrast.primary() ? "Primary: " : "") + contrast.description(),
                contrast.claimedInterval(),
                NumberFormatter.formatShort(contrast.value()),
                formatInterval(contrast),
                contrast.familySize() > 1 ? "95% jointly for " + contrast.familySize() : "95%");
    }

    private static String formatInterval(Evidence contrast) {
        return NumberFormatter.formatShort(contrast.low()) + " to " + NumberFormatter.formatShort(contrast.high());
    }
}
