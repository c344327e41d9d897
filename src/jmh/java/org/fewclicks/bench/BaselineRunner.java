package org.fewclicks.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the programs in {@code src/jmh/peers}. A C driver takes sizes as arguments, reads native-endian floats from
 * standard input, and writes floats to standard output: its CPU time in seconds, then its result.
 */
public record BaselineRunner(Path driverDirectory) {
    public float[] runDriver(String driver, List<float[]> input, Object... arguments) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(
                        Float.BYTES * input.stream().mapToInt(row -> row.length).sum())
                .order(ByteOrder.nativeOrder());
        input.forEach(bytes.asFloatBuffer()::put);
        Process process = startProcess(Stream.concat(Stream.of(driverDirectory.resolve(driver)), Stream.of(arguments)));
        try (OutputStream in = process.getOutputStream()) {
            in.write(bytes.array());
        }
        byte[] output = awaitOutput(process, driver);
        float[] values = new float[output.length / Float.BYTES];
        ByteBuffer.wrap(output).order(ByteOrder.nativeOrder()).asFloatBuffer().get(values);
        return values;
    }

    /** Runs {@code command}, and returns the lines of its standard output. */
    public static List<String> readOutputLines(Object... command) throws IOException {
        byte[] output = awaitOutput(startProcess(Stream.of(command)), command[0]);
        return new String(output, StandardCharsets.UTF_8).lines().toList();
    }

    private static Process startProcess(Stream<Object> command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command.map(Object::toString).toList());
        builder.environment().put("OMP_NUM_THREADS", "1");
        return builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    private static byte[] awaitOutput(Process process, Object name) throws IOException {
        byte[] output = process.getInputStream().readAllBytes();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(name + " exited with code " + process.exitValue());
        }
        return output;
    }
}
