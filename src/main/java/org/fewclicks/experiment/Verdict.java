package org.fewclicks.experiment;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.ExternalName;

/**
 * The result of testing a claim, with the contrasts that decided it.
 *
 * @param complete whether every cell that the claim refers to was measured
 * @param reason why the claim is not testable, or empty
 * @param publishedEffect the published value that the primary contrast was compared with
 */
public record Verdict(
        @JsonProperty("says") String statement,
        @JsonProperty("outcome") Outcome outcome,
        @JsonProperty("complete") boolean complete,
        @JsonProperty("evidence") List<Evidence> evidence,
        @JsonProperty("reason") @OptionalProperty String reason,
        @JsonProperty("published") @OptionalProperty Optional<PublishedEffect> publishedEffect) {
    public enum Outcome {
        @JsonProperty("HOLDS")
        @ExternalName("holds")
        HOLDS,
        @JsonProperty("UNCLEAR")
        @ExternalName("unclear")
        UNCLEAR,
        @JsonProperty("FAILS")
        @ExternalName("fails")
        FAILS,
        @JsonProperty("SMALLER_THAN_PUBLISHED")
        @ExternalName("smaller than published")
        SMALLER_THAN_PUBLISHED,
        @JsonProperty("NOT_TESTABLE")
        @ExternalName("not testable")
        NOT_TESTABLE
    }

    /** The value of a claim's primary contrast in the paper. */
    @ExternalName("Published")
    public record PublishedEffect(
            @JsonProperty("dataset") @ExternalName("dataset")
            String dataset,

            @JsonProperty("value") @ExternalName("value") double value) {}

    /**
     * One contrast with its interval.
     *
     * @param claimedInterval the acceptance interval as text, such as {@code at least -0.03}
     * @param familySize the number of intervals that jointly have 95% coverage; 0 or 1 if this one is uncorrected
     * @param decisive whether this contrast determined the verdict
     */
    public record Evidence(
            @JsonProperty("what") String description,
            @JsonProperty("value") double value,
            @JsonProperty("low") double low,
            @JsonProperty("high") double high,
            @JsonProperty("claimed") String claimedInterval,
            @JsonProperty("outcome") Outcome outcome,
            @JsonProperty("primary") @OptionalProperty boolean primary,
            @JsonProperty("family") @OptionalProperty int familySize,
            @JsonProperty("decisive") @OptionalProperty boolean decisive) {
        /** The standard normal quantiles z(0.975) + z(0.8), over z(0.975). */
        private static final double HALF_WIDTHS_AT_80_PERCENT_POWER = (1.959964 + 0.841621) / 1.959964;

        /** The smallest distance of the true value from the claim's bound that gives a clear outcome with 80% power. */
        public double computeMinDetectableEffect() {
            return HALF_WIDTHS_AT_80_PERCENT_POWER * Math.max(high - value, value - low);
        }

        Evidence asDecisive() {
            return new Evidence(description, value, low, high, claimedInterval, outcome, primary, familySize, true);
        }
    }

    /** The contrast to quote: the one marked as decisive, or else the first that has the verdict's outcome. */
    public Optional<Evidence> findDecisiveEvidence() {
        return evidence.stream()
                .filter(Evidence::decisive)
                .findFirst()
                .or(() -> evidence.stream()
                        .filter(contrast -> contrast.outcome() == outcome)
                        .findFirst());
    }

    Verdict withStatement(String newStatement) {
        return new Verdict(newStatement, outcome, complete, evidence, reason, publishedEffect);
    }
}
