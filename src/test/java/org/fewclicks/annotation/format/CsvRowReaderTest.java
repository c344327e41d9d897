package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CsvRowReaderTest {
    private static final String SEPARATORS = ",;\t|";
    private static final List<String> TOKENS =
            List.of("a", "é", "1.5", "!", " ", "\u2003", ",", ";", "\t", "|", "\n", "\r", "\r\n");

    @Property(tries = 2000, seed = "1")
    void rowsLineNumbersAndErrorsEqualThoseOfFastCsv(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int bufferLength) throws IOException {
        Random random = new Random(seed);
        char separator = SEPARATORS.charAt(random.nextInt(SEPARATORS.length()));
        String text = random.ints(random.nextInt(80), 0, TOKENS.size())
                .mapToObj(index -> random.nextInt(50) == 0 ? "\"" : TOKENS.get(index))
                .collect(Collectors.joining());
        List<String> expected = new ArrayList<>();
        try {
            new CsvRow().parse(Reader.of(text), separator, 0).forEach(row -> addUnlessBlank(row, expected));
        } catch (CsvParseException exception) {
            expected.add("error");
        }

        List<String> actual = new ArrayList<>();
        CsvRow row = new CsvRow();
        CsvRowReader reader = new CsvRowReader(Reader.of(text), separator, row, bufferLength);
        try {
            while (reader.readRow()) {
                addUnlessBlank(row, actual);
            }
        } catch (CsvParseException exception) {
            actual.add("error");
        }

        assertThat(actual).isEqualTo(expected);
    }

    private static void addUnlessBlank(CsvRow row, List<String> rows) {
        if (!row.isBlankFrom(0)) {
            rows.add(row.getLineNumber() + ": "
                    + IntStream.range(0, row.size()).mapToObj(row::getText).collect(Collectors.joining("/")));
        }
    }
}
