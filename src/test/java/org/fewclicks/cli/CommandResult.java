package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** The exit code and standard error of one in-process command. */
record CommandResult(int exitCode, String err) {
    static CommandResult run(Object... arguments) {
        StringWriter err = new StringWriter();
        String[] args = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        return new CommandResult(
                Main.run(args, new PrintWriter(new StringWriter()), new PrintWriter(err)), err.toString());
    }

    void assertSuccess() {
        assertThat(exitCode).as(err).isZero();
    }

    String assertBadInput() {
        assertThat(exitCode).as(err).isEqualTo(2);
        return err;
    }
}
