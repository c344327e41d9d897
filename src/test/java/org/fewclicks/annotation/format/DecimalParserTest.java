package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalParserTest {
    @Property(tries = 2000, seed = "1")
    void aDecimalIsRoundedAsByTheJdk(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 10) int integerDigitCount,
            @ForAll @IntRange(max = 14) int fractionDigitCount) {
        Random random = new Random(seed);
        String text = generateDigits(random, integerDigitCount)
                + (fractionDigitCount == 0 ? "" : "." + generateDigits(random, fractionDigitCount));

        assertThat(parseAfterDecimalPoint(text)).isEqualTo(Double.parseDouble(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {".5", "5.", "-0.25", "+3", "1e-3", "007", "0.000000000000001"})
    void otherNotationsAreAccepted(String text) {
        assertThat(parseAfterDecimalPoint(text)).isEqualTo(Double.parseDouble(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "-", "1.2.3", "1/2", "1:2", "1 2", "2d"})
    void otherTextIsNotANumber(String text) {
        assertThat(parseAfterDecimalPoint(text)).isNaN();
    }

    /** The first cell establishes the point as the file's decimal mark. */
    private static double parseAfterDecimalPoint(String text) {
        CsvRow row = new CsvRow().parse("0.5," + text, ',').iterator().next();
        DecimalParser parser = new DecimalParser(Path.of("numbers.csv"), ',');
        assertThat(parser.parse(row, 0, 1)).isEqualTo(0.5);
        return parser.parse(row, 1, 1);
    }

    private static String generateDigits(Random random, int count) {
        return random.ints(count, 0, 10).mapToObj(Integer::toString).collect(Collectors.joining());
    }
}
