package org.fewclicks.temporal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.IntervalIndex;

/**
 * Chooses the {@link ExtentRule} that explains a class's labels best. Time ranges are compared by temporal IoU. Clicks
 * are compared by their likelihood, if each falls near the middle of an extent of its own: so extents that are too
 * long, too short, too many, or that merge two repetitions all lower it.
 */
final class RuleSelector {
    private static final List<Double> MOTION_FRACTIONS = List.of(0.3, 0.5);
    private static final List<Double> RUN_FRACTIONS = List.of(0.15, 0.4);

    /** Longer fixed durations explain the clicks of any long action by chance. */
    private static final List<Double> FIXED_SECONDS = List.of(0.9, 1.3, 2.0);

    /** The standard deviation of a click around the middle of its extent, as a fraction of the extent's length. */
    private static final double CLICK_SIGMA = 0.19;

    /** Errors of the response spread the clicks as a longer duration would, so its logarithm costs this many nats. */
    private static final double DURATION_PENALTY = 0.2;

    /** The probability that a click lies anywhere on its track. */
    private static final double OUTLIER_PROBABILITY = 0.1;

    // The mean log-likelihood, in nats per click, that a more complex kind of rule must gain.
    private static final double MOTION_MARGIN = 0.1;
    private static final double RESPONSE_MARGIN = 0.35;

    /** The same as a total, since a few clicks are easily explained by chance. */
    private static final double TOTAL_MARGIN = 1.5;

    /** The middle of a track may be a poor guess, but is taken to be at most this much worse than a uniform one. */
    private static final double MAX_TRACK_HANDICAP = 0.7;

    /** What a nat per click is worth in units of temporal IoU. */
    private static final double LIKELIHOOD_WEIGHT = 0.25;

    /** The temporal IoU that any other rule must gain over the whole track. */
    private static final double IOU_MARGIN = 0.07;

    private static final int MIN_REJECTION_CLICK_COUNT = 15;
    private static final double TYPICAL_PERCENTILE = 65;

    private final List<LabeledInstance> instances;
    private final Map<MomentSequence, double[]> responses;
    private final double typicalMotion;
    private final double typicalResponse;

    /** @param responses of each track, from models that were not trained on the nearest instance */
    RuleSelector(List<LabeledInstance> instances, Map<MomentSequence, double[]> responses) {
        this.instances = instances;
        this.responses = responses;
        typicalMotion = findTypicalLevel(MomentSequence::computeMotionLevels);
        typicalResponse = findTypicalLevel(track -> ExtentDecoder.subtractBaseline(getResponse(track)));
    }

    ExtentRule selectRule() {
        double[] knownSeconds = instances.stream()
                .filter(LabeledInstance::isComplete)
                .mapToDouble(instance ->
                        instance.frames().getFrameCount() / instance.track().getFrameRate())
                .toArray();
        List<ExtentRule> rules = new ArrayList<>(
                List.of(new ExtentRule(ExtentRule.Kind.TRACK, MOTION_FRACTIONS.getFirst(), 0, typicalMotion)));
        MOTION_FRACTIONS.forEach(
                fraction -> rules.add(new ExtentRule(ExtentRule.Kind.MOTION, fraction, 0, typicalMotion)));
        if (typicalResponse > 0) {
            RUN_FRACTIONS.forEach(
                    fraction -> rules.add(new ExtentRule(ExtentRule.Kind.RUN, fraction, 0, typicalResponse)));
            (knownSeconds.length == 0 ? FIXED_SECONDS : List.of(StatUtils.percentile(knownSeconds, 50)))
                    .forEach(seconds -> rules.add(new ExtentRule(ExtentRule.Kind.FIXED, 0, seconds, typicalResponse)));
        }
        double trackLikelihood = computeMeanLogLikelihood(decodeTracks(rules.getFirst()));
        double[] scores = rules.stream()
                .mapToDouble(rule -> knownSeconds.length == 0
                        ? scoreByClicks(rule, trackLikelihood)
                        : scoreByRanges(rule, trackLikelihood))
                .toArray();
        return rules.get(ArrayUtils.indexOf(scores, StatUtils.max(scores)));
    }

    /** For each instance, its time range, or else the extent around its labeled frames. */
    List<FrameInterval> mineExtents(ExtentRule rule, double fallbackRadiusSeconds) {
        Map<MomentSequence, IntervalIndex<Extent>> extents = decodeTracks(rule).indices;
        return instances.stream()
                .map(instance -> {
                    FrameInterval known = instance.frames();
                    int middle = known.getMiddleFrame();
                    int radius = (int)
                            Math.round(fallbackRadiusSeconds * instance.track().getFrameRate());
                    FrameInterval mined = Objects.requireNonNull(extents.get(instance.track()))
                            .findOverlapping(new FrameInterval(middle, middle))
                            .stream()
                            .map(Extent::frames)
                            .findFirst()
                            .orElse(new FrameInterval(Math.max(0, middle - radius), middle + radius)
                                    .intersect(instance.track().getFrames()));
                    return instance.isComplete()
                            ? known
                            : new FrameInterval(
                                    Math.min(known.first(), mined.first()), Math.max(known.last(), mined.last()));
                })
                .toList();
    }

    /** A learned response must beat a uniform distribution, unless whole tracks fail as they do on repetitions. */
    private static boolean explainsClicks(double likelihood, double trackLikelihood) {
        return likelihood - MOTION_MARGIN > Math.min(0, trackLikelihood + MAX_TRACK_HANDICAP);
    }

    private double scoreByClicks(ExtentRule rule, double trackLikelihood) {
        double likelihood = computeMeanLogLikelihood(decodeTracks(rule));
        double responseScore = likelihood
                - TOTAL_MARGIN / instances.size()
                - (rule.kind() == ExtentRule.Kind.FIXED
                        ? DURATION_PENALTY * Math.log(rule.seconds() / FIXED_SECONDS.get(1))
                        : 0);
        return switch (rule.kind()) {
            case TRACK -> likelihood;
            case MOTION -> likelihood - MOTION_MARGIN;
            case RUN, FIXED ->
                explainsClicks(responseScore, trackLikelihood)
                        ? responseScore - RESPONSE_MARGIN
                        : Double.NEGATIVE_INFINITY;
        };
    }

    /** A few ranges may be untypical, so many clicks can reject a response that does not explain them. */
    private double scoreByRanges(ExtentRule rule, double trackLikelihood) {
        DecodedTracks decoded = decodeTracks(rule);
        double likelihood = computeMeanLogLikelihood(decoded);
        if (rule.usesResponse()
                && instances.stream().filter(instance -> !instance.isComplete()).count() >= MIN_REJECTION_CLICK_COUNT
                && !explainsClicks(likelihood, trackLikelihood)) {
            return Double.NEGATIVE_INFINITY;
        }
        double meanIou = instances.stream()
                .filter(LabeledInstance::isComplete)
                .mapToDouble(instance -> decoded.findOverlapping(instance.track(), instance.frames()).stream()
                        .mapToDouble(extent -> extent.frames().iou(instance.frames()))
                        .max()
                        .orElse(0))
                .average()
                .orElseThrow();
        return meanIou + LIKELIHOOD_WEIGHT * likelihood - (rule.kind() == ExtentRule.Kind.TRACK ? 0 : IOU_MARGIN);
    }

    /** Of the instances without a time range, relative to a uniform distribution on the track; 0 if there are none. */
    private double computeMeanLogLikelihood(DecodedTracks decoded) {
        Set<Extent> usedExtents = Collections.newSetFromMap(new IdentityHashMap<>());
        DoubleSummaryStatistics logRatios = new DoubleSummaryStatistics();
        for (LabeledInstance instance : instances) {
            if (!instance.isComplete()) {
                int middle = instance.frames().getMiddleFrame();
                int radius = (int) instance.track().getFrameRate();
                Optional<Extent> best = decoded
                        .findOverlapping(
                                instance.track(), new FrameInterval(Math.max(0, middle - radius), middle + radius))
                        .stream()
                        .filter(extent -> !usedExtents.contains(extent))
                        .max(Comparator.comparingDouble(extent -> computeDensity(extent, instance.frames())));
                best.ifPresent(usedExtents::add);
                double density = best.map(extent -> computeDensity(extent, instance.frames())
                                / decoded.totalWeights.getOrDefault(instance.track(), 1.0))
                        .orElse(0.0);
                logRatios.accept(Math.log(OUTLIER_PROBABILITY
                        + (1 - OUTLIER_PROBABILITY)
                                * density
                                * instance.track().getFrames().getFrameCount()));
            }
        }
        return logRatios.getAverage();
    }

    /** The density per frame, times the extent's weight. An extent shorter than the labeled frames is less likely. */
    private static double computeDensity(Extent extent, FrameInterval labeledFrames) {
        FrameInterval frames = extent.frames();
        double sigma = CLICK_SIGMA * frames.getFrameCount();
        double deviation = (labeledFrames.getMiddleFrame() - (frames.first() + frames.last()) / 2.0) / sigma;
        double coverage = Math.min(1, (double) frames.getFrameCount() / labeledFrames.getFrameCount());
        return computeWeight(extent)
                * Math.pow(coverage, 3)
                * Math.exp(-deviation * deviation / 2)
                / (sigma * Math.sqrt(2 * Math.PI));
    }

    private static double computeWeight(Extent extent) {
        return extent.strength() * extent.strength();
    }

    private record DecodedTracks(
            Map<MomentSequence, IntervalIndex<Extent>> indices, Map<MomentSequence, Double> totalWeights) {
        List<Extent> findOverlapping(MomentSequence track, FrameInterval frames) {
            return Objects.requireNonNull(indices.get(track)).findOverlapping(frames);
        }
    }

    private DecodedTracks decodeTracks(ExtentRule rule) {
        DecodedTracks decoded = new DecodedTracks(new HashMap<>(), new HashMap<>());
        responses.forEach((track, response) -> {
            List<Extent> extents = new ExtentDecoder(rule, track).decodeExtents(response);
            decoded.indices.put(track, IntervalIndex.of(extents, Extent::frames));
            decoded.totalWeights.put(
                    track,
                    extents.stream().mapToDouble(RuleSelector::computeWeight).sum());
        });
        return decoded;
    }

    private double findTypicalLevel(Function<MomentSequence, double[]> signal) {
        Map<MomentSequence, double[]> signals = new HashMap<>();
        return StatUtils.percentile(
                instances.stream()
                        .mapToDouble(instance -> signals.computeIfAbsent(instance.track(), signal)[
                                instance.track()
                                        .findNearestIndex(instance.frames().getMiddleFrame())])
                        .toArray(),
                TYPICAL_PERCENTILE);
    }

    private double[] getResponse(MomentSequence track) {
        return Objects.requireNonNull(responses.get(track));
    }
}
