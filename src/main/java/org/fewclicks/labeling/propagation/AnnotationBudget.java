package org.fewclicks.labeling.propagation;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.base.BadInputException;

/** The number of frames to label, as an absolute count or as a percentage of all frames. */
public record AnnotationBudget(BigDecimal amount, boolean percent) {
    private static final Pattern FORMAT = Pattern.compile("(\\d{1,9})|(\\d{1,3}(?:\\.\\d{1,9})?|\\.\\d{1,9}) ?%");
    private static final BigDecimal MAX_PERCENT = BigDecimal.valueOf(100);

    public static AnnotationBudget parse(String text) {
        Matcher matcher = FORMAT.matcher(text.strip());
        if (matcher.matches()) {
            boolean percent = matcher.group(1) == null;
            BigDecimal amount = new BigDecimal(matcher.group(percent ? 2 : 1));
            if (amount.signum() > 0 && !(percent && amount.compareTo(MAX_PERCENT) > 0)) {
                return new AnnotationBudget(amount, percent);
            }
        }
        throw new BadInputException(
                "--budget must be a positive frame count, such as 200, or a percentage in (0, 100], such as 2.5%, got '"
                        + text + "'");
    }

    /** Resolves the budget to a frame count. A percentage is rounded down, so the budget is never exceeded. */
    public int toFrameCount(long totalFrameCount) {
        return (percent ? amount.multiply(BigDecimal.valueOf(totalFrameCount)).divide(MAX_PERCENT) : amount).intValue();
    }
}
