package org.fewclicks.experiment;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.fewclicks.base.BadInputException;

/** The parts of a metric's name: in {@code auc@0.2}, the family is {@code auc} and the threshold 0.2. */
public final class MetricNames {
    static final int MAX_METRIC_COUNT = 1000;

    private MetricNames() {}

    public static String getFamily(String metric) {
        return metric.split("@", 2)[0];
    }

    /** The single number after the {@code @}, or NaN. */
    public static double getThreshold(String metric) {
        String suffix = metric.substring(metric.indexOf('@') + 1);
        return SettingsBinder.isNumber(suffix) ? Double.parseDouble(suffix) : Double.NaN;
    }

    /** The metrics that {@code auc@0.1..0.6} is short for. Any other name stands for itself. */
    static List<String> expand(String name) {
        int separatorIndex = name.indexOf('@');
        String[] bounds = name.substring(separatorIndex + 1).split("\\.\\.", 2);
        if (separatorIndex < 0 || bounds.length < 2) {
            return List.of(name);
        }
        BigDecimal step = SettingsBinder.parseNumber("the start of " + name, bounds[0]);
        BigDecimal last = SettingsBinder.parseNumber("the end of " + name, bounds[1]);
        if (step.signum() <= 0
                || last.compareTo(step) < 0
                || last.compareTo(step.multiply(BigDecimal.valueOf(MAX_METRIC_COUNT))) > 0
                || last.remainder(step).signum() != 0) {
            throw new BadInputException("in " + name + " the first value is the step, and the last must be 1 to "
                    + MAX_METRIC_COUNT + " times it");
        }
        List<String> names = new ArrayList<>();
        for (BigDecimal threshold = step; threshold.compareTo(last) <= 0; threshold = threshold.add(step)) {
            names.add(getFamily(name) + "@" + SettingsBinder.formatValue(threshold));
        }
        return List.copyOf(names);
    }
}
