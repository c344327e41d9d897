package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One run of {@code fewclicks evaluate}. */
record EvaluationResult(int exitCode, String out, String err) {
    static EvaluationResult run(Path truth, Path detections, Object... options) {
        return runCommand(
                Stream.concat(Stream.of("evaluate", "--truth", truth, "--detections", detections), Stream.of(options)));
    }

    static EvaluationResult runCommand(Stream<?> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] args = arguments.map(Object::toString).toArray(String[]::new);
        int exit = Main.run(args, new PrintWriter(out), new PrintWriter(err));
        return new EvaluationResult(exit, out.toString(), err.toString());
    }

    /** The numbers that {@code --csv} printed, or the first table's means. */
    List<String> parseValues() {
        assertThat(exitCode).as(err).isZero();
        if (out.startsWith("metric,value\n")) {
            return out.lines().skip(1).map(line -> line.split(",", 0)[1]).toList();
        }
        String means =
                out.lines().filter(line -> line.startsWith("mean ")).findFirst().orElseThrow();
        return Stream.of(means.split(" +", 0)).skip(1).toList();
    }

    String assertRejected() {
        assertThat(exitCode).as(out + err).isEqualTo(2);
        assertThat(out).isEmpty();
        return err;
    }
}
