package org.fewclicks.evaluation;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/**
 * The conventions on which the field's evaluators differ. The width of a box is not among them: readers turn inclusive
 * corners into continuous ones, which is ACT's {@code x2 - x1 + 1}.
 *
 * @param nmsThreshold a tube whose IoU with a higher-scoring tube of its class exceeds this is suppressed
 */
public record Protocol(
        String name, Length length, MatchingRule matchingRule, double nmsThreshold, AveragePrecision ap) {

    /** The definition of tube length. */
    public enum Length {
        /** The frames that it covers. */
        FRAMES,
        /** {@code end - start}, which is one less. */
        STEPS,
        /** Only keyframes are labeled, so there are no tubes. */
        KEYFRAMES
    }

    /** Which truth a detection is matched to. */
    public enum MatchingRule {
        /** The unmatched truth with the highest IoU. */
        BEST_UNMATCHED,
        /** The truth with the highest IoU; the detection is a false positive if it is already matched. */
        BEST_OF_ALL
    }

    private static final double NO_NMS = 1;
    private static final int AVA_MAX_DETECTIONS_PER_FRAME = 50;
    private static final Set<String> MULTISPORTS_EXCLUDED_CLASSES = Set.of(
            "aerobic kick jump",
            "aerobic off axis jump",
            "aerobic butterfly jump",
            "aerobic balance turn",
            "basketball save",
            "basketball jump ball");

    /** Mettes and Snoek, IJCV 2019. */
    public static final Protocol DEFAULT =
            new Protocol("default", Length.FRAMES, MatchingRule.BEST_UNMATCHED, NO_NMS, AveragePrecision.VOC);

    /** Kalogeiton et al., ICCV 2017. */
    public static final Protocol ACT =
            new Protocol("act", Length.FRAMES, MatchingRule.BEST_UNMATCHED, 0.3, AveragePrecision.TRAPEZOID);

    /** Li et al., ICCV 2021. */
    public static final Protocol MULTISPORTS =
            new Protocol("multisports", Length.STEPS, MatchingRule.BEST_OF_ALL, NO_NMS, AveragePrecision.VOC);

    /** Gu et al., CVPR 2018. */
    public static final Protocol AVA =
            new Protocol("ava", Length.KEYFRAMES, MatchingRule.BEST_OF_ALL, NO_NMS, AveragePrecision.VOC);

    private static final List<Protocol> ALL = List.of(DEFAULT, ACT, MULTISPORTS, AVA);

    public static Protocol parse(String name) {
        return ALL.stream()
                .filter(protocol -> protocol.name.equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(NameLookup.formatUnknownNameMessage(
                        "protocol", name, ALL.stream().map(Protocol::name).toList())));
    }

    /** The classes that the official script does not score. */
    Set<String> getExcludedClasses() {
        return equals(MULTISPORTS) ? MULTISPORTS_EXCLUDED_CLASSES : Set.of();
    }

    /** How many of a frame's detections, over all classes, the official script reads. */
    OptionalInt getMaxDetectionsPerFrame() {
        return equals(AVA) ? OptionalInt.of(AVA_MAX_DETECTIONS_PER_FRAME) : OptionalInt.empty();
    }

    public boolean hasTubes() {
        return length != Length.KEYFRAMES;
    }

    boolean appliesNms() {
        return nmsThreshold < NO_NMS;
    }

    /** Returns the tube IoU from the sum of box IoUs on the {@code sharedFrames} that both tubes cover. */
    double computeTubeIou(double iouSum, int sharedFrames, int unionFrames) {
        return length == Length.STEPS && unionFrames > 1
                ? iouSum / sharedFrames * (sharedFrames - 1) / (unionFrames - 1)
                : iouSum / unionFrames;
    }
}
