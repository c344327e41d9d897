package org.fewclicks.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.util.Locale;

/** One job on one input, run by both the product and a baseline implementation. */
public interface BaselineComparison {
    /** Returns the input's size as text, such as "10000 descriptors". */
    String describeInput();

    void runProduct();

    /**
     * Runs the baseline once, after {@link #runProduct}.
     *
     * @throws IllegalStateException if its result differs from the product's
     */
    Measurement runBaseline(BaselineRunner runner) throws IOException;

    /**
     * One run of the baseline.
     *
     * @param seconds the CPU time, excluding process startup
     * @param agreement a description of how closely the two results agree
     */
    record Measurement(double seconds, String agreement) {
        @FormatMethod
        public static Measurement of(double seconds, boolean agrees, String format, Object... values) {
            String agreement = String.format(Locale.ROOT, format, values);
            if (!agrees) {
                throw new IllegalStateException("the results of the product and the peer differ: " + agreement);
            }
            return new Measurement(seconds, agreement);
        }
    }
}
