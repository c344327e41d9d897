package org.fewclicks.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The log and output files of a job that is no longer queued.
 *
 * @param jobId Slurm's array job ID and index, such as {@code 81_3}
 */
record JobLog(Path logDirectory, String jobId, String description) {
    private static final int MAX_TAIL_LINES = 8;

    boolean hasSucceeded() {
        return read(".log").contains(JobScript.SUCCESS_MARKER);
    }

    String readOutput() {
        return read(".out");
    }

    List<String> readMessages() {
        return read(".log")
                .lines()
                .takeWhile(line -> !line.equals(JobScript.SUCCESS_MARKER))
                .toList();
    }

    String formatFailure() {
        String prefix = "Job " + jobId + " (" + description + ") ";
        if (!Files.exists(getFile(".log"))) {
            return prefix + "left no log: it was cancelled before it started, or its node cannot write to "
                    + logDirectory;
        }
        List<String> lines = readMessages().stream()
                .filter(line -> !line.startsWith("\tat "))
                .toList();
        return prefix + "failed. Its log is " + getFile(".log")
                + lines.stream()
                        .skip(Math.max(0, lines.size() - MAX_TAIL_LINES))
                        .map(line -> "\n    " + line)
                        .collect(joining());
    }

    private Path getFile(String extension) {
        return logDirectory.resolve(jobId + extension);
    }

    private String read(String extension) {
        Path file = getFile(extension);
        try {
            return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + file, exception);
        }
    }
}
