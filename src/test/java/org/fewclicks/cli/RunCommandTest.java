package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run no-such-thing             | unknown experiment
            run missing.yaml              | missing.yaml: no such file
            run LICENSE                   | LICENSE:
            run LICENSE --data nowhere    | nowhere: no such directory
            run LICENSE --out pom.xml     | pom.xml: is a file
            run LICENSE --dryrun          | --dry-run
            run table1 --mem 8G           | add --on slurm
            run table1 --on slrum         | slurm
            run table1 --on slurm --reuse | leave out --on slurm
            run table1 fig2 --export-labels EMPTY | takes one experiment
            run table1 --export-labels pom.xml | pom.xml: is a file
            stale --out EMPTY             | results: no such directory
            report --out EMPTY            | there are no results here
            """)
    void badInputExitsWithOneLine(String command, String expectedMessage, @TempDir Path empty) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] arguments = command.split(" ", -1);
        arguments[arguments.length - 1] = arguments[arguments.length - 1].replace("EMPTY", empty.toString());

        assertThat(Main.run(arguments, new PrintWriter(out), new PrintWriter(err)))
                .isEqualTo(2);
        assertThat(err.toString()).contains(expectedMessage).hasLineCount(1);
        assertThat(out.toString()).isEmpty();
    }
}
