package org.fewclicks.evaluation;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;

/**
 * What to measure, as users name it: {@code video-map@0.5}, {@code frame-map@0.5:0.95} or {@code j}.
 *
 * @param thresholds the IoU thresholds to average over, ascending; none for J and F
 */
public record Metric(Kind kind, List<Double> thresholds) {
    /** The metrics of the field. */
    public enum Kind {
        @ExternalName("video-map")
        VIDEO_MAP,
        @ExternalName("frame-map")
        FRAME_MAP,
        @ExternalName("auc")
        AUC,
        @ExternalName("frame-hit")
        FRAME_HIT,
        @ExternalName("video-hit")
        VIDEO_HIT,
        @ExternalName("j")
        J,
        @ExternalName("f")
        F,

        /** The mean of J and F. */
        @ExternalName("overall")
        J_AND_F;

        public boolean needsMasks() {
            return this == J || this == F || this == J_AND_F;
        }

        public boolean isHitRate() {
            return this == FRAME_HIT || this == VIDEO_HIT;
        }
    }

    private static final BigDecimal THRESHOLD_STEP = new BigDecimal("0.05");

    /** Tolerance for the rounding error of an IoU that mathematically equals a threshold. */
    private static final double IOU_EPSILON = 1e-12;

    public static Metric parse(String name) {
        String[] parts = name.split("@", 2);
        Kind kind = NameLookup.parse(Kind.class, "metric", parts[0]);
        if (kind.needsMasks() != (parts.length == 1)) {
            throw new BadInputException("metric '" + name + "' "
                    + (kind.needsMasks()
                            ? "takes no threshold"
                            : "needs an IoU threshold, as in " + NameLookup.toExternalName(kind) + "@0.5 or "
                                    + NameLookup.toExternalName(kind) + "@0.5:0.95"));
        }
        return new Metric(kind, kind.needsMasks() ? List.of() : parseRange(name, parts[1]));
    }

    @Override
    public String toString() {
        if (thresholds.isEmpty()) {
            return NameLookup.toExternalName(kind);
        }
        String last = thresholds.size() == 1 ? "" : ":" + formatThreshold(thresholds.getLast());
        return NameLookup.toExternalName(kind) + "@" + formatThreshold(thresholds.get(0)) + last;
    }

    /** Returns the thresholds that {@code iou} meets, with bit {@code i} for threshold {@code i}. */
    int getThresholdMask(double iou) {
        int count = 0;
        while (count < thresholds.size() && meetsThreshold(iou, thresholds.get(count))) {
            count++;
        }
        return (1 << count) - 1;
    }

    static boolean meetsThreshold(double iou, double threshold) {
        return iou > 0 && iou >= threshold - IOU_EPSILON;
    }

    private static List<Double> parseRange(String name, String text) {
        String[] bounds = text.split(":", 2);
        BigDecimal first = parseThreshold(name, bounds[0]);
        BigDecimal[] steps =
                parseThreshold(name, bounds[bounds.length - 1]).subtract(first).divideAndRemainder(THRESHOLD_STEP);
        if (steps[0].signum() < 0 || steps[1].signum() != 0) {
            throw new BadInputException("the range of metric '" + name + "' must ascend in steps of " + THRESHOLD_STEP);
        }
        return IntStream.rangeClosed(0, steps[0].intValue())
                .mapToObj(i -> first.add(THRESHOLD_STEP.multiply(BigDecimal.valueOf(i)))
                        .doubleValue())
                .toList();
    }

    private static BigDecimal parseThreshold(String name, String text) {
        double threshold = text.strip().matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : 0;
        if (threshold <= 0 || threshold > 1) {
            throw new BadInputException(
                    "a threshold of metric '" + name + "' must be above 0 and at most 1, not '" + text + "'");
        }
        return BigDecimal.valueOf(threshold);
    }

    private static String formatThreshold(double threshold) {
        return BigDecimal.valueOf(threshold).stripTrailingZeros().toPlainString();
    }
}
