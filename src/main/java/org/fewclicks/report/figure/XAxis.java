package org.fewclicks.report.figure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A horizontal axis. XChart cannot put ticks at given values, as a sweep needs, so values are mapped to linear positions first.
 *
 * @param position maps a value to a position between {@code minPosition} and {@code maxPosition}
 */
record XAxis(
        String title,
        DoubleUnaryOperator position,
        double minPosition,
        double maxPosition,
        List<Tick> ticks,
        boolean categorical) {
    private static final int MAX_TICK_COUNT = 11;

    record Tick(double position, String label) {}

    /** With a tick at each of the values, if they are few. Zero sits half a decade below the rest of a log axis. */
    static XAxis createWithValueTicks(String title, Collection<Double> values, boolean logScale) {
        XAxis roundAxis = createWithRoundTicks(title, values, logScale);
        List<Double> distinct = values.stream().distinct().sorted().toList();
        return distinct.size() > MAX_TICK_COUNT ? roundAxis : roundAxis.withTicks(distinct);
    }

    /** With ticks at round numbers. */
    static XAxis createWithRoundTicks(String title, Collection<Double> values, boolean logScale) {
        double min = Collections.min(values);
        double max = Collections.max(values);
        if (!logScale || min < 0 || max == 0) {
            return createWithoutTicks(title, value -> value, min, max).withTicks(computeLinearTicks(min, max));
        }
        double minPositive = values.stream().filter(value -> value > 0).reduce(max, Math::min);
        DoubleUnaryOperator position = value -> value > 0 ? Math.log10(value) : Math.log10(minPositive) - 0.5;
        List<Double> ticks = computeLogTicks(minPositive, max);
        if (min == 0) {
            ticks.add(0, 0.0);
        }
        return createWithoutTicks(title, position, position.applyAsDouble(min), position.applyAsDouble(max))
                .withTicks(ticks);
    }

    /** With groups at 0, 1, 2, ... */
    static XAxis createCategorical(String title, List<String> groups) {
        List<Tick> ticks = IntStream.range(0, groups.size())
                .mapToObj(i -> new Tick(i, groups.get(i)))
                .toList();
        return new XAxis(title, value -> value, -0.5, groups.size() - 0.5, ticks, true);
    }

    /** Extends both ends by {@code margin} positions. */
    XAxis withMargin(double margin) {
        return new XAxis(title, position, minPosition - margin, maxPosition + margin, ticks, categorical);
    }

    static String formatTick(double value) {
        return new BigDecimal(value, MathContext.DECIMAL32).stripTrailingZeros().toPlainString();
    }

    private static XAxis createWithoutTicks(String title, DoubleUnaryOperator position, double from, double to) {
        double margin = from == to ? 0.5 : 0;
        return new XAxis(title, position, from - margin, to + margin, List.of(), false);
    }

    private XAxis withTicks(List<Double> values) {
        return new XAxis(
                title,
                position,
                minPosition,
                maxPosition,
                values.stream()
                        .map(value -> new Tick(position.applyAsDouble(value), formatTick(value)))
                        .toList(),
                false);
    }

    private static List<Double> computeLinearTicks(double min, double max) {
        if (min == max) {
            return new ArrayList<>(List.of(min));
        }
        double decade = Math.pow(10, Math.floor(Math.log10((max - min) / 8)));
        double step = decade
                * IntStream.of(1, 2, 5)
                        .filter(n -> (max - min) / (n * decade) <= 8)
                        .findFirst()
                        .orElse(10);
        List<Double> ticks = new ArrayList<>();
        for (long n = (long) Math.ceil(min / step - 1e-9); n <= max / step + 1e-9; n++) {
            ticks.add(n * step);
        }
        return ticks;
    }

    private static List<Double> computeLogTicks(double min, double max) {
        List<Double> ticks = new ArrayList<>();
        for (int power = (int) Math.floor(Math.log10(min)); power <= Math.log10(max); power++) {
            for (int n : max / min > 1000 ? List.of(1) : List.of(1, 2, 5)) {
                double tick = n * Math.pow(10, power);
                if (tick >= min * (1 - 1e-9) && tick <= max * (1 + 1e-9)) {
                    ticks.add(tick);
                }
            }
        }
        return ticks.size() < 2 ? computeLinearTicks(min, max) : ticks;
    }
}
