package org.fewclicks.experiment;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Tells apart machines whose libraries may pick other instructions, and so round differently. */
final class CpuId {
    static final String NAME = readName();

    private CpuId() {}

    /** Where the system does not say, no two runs count as alike. */
    private static String readName() {
        try {
            return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                    .filter(line -> line.matches("(vendor_id|cpu family|model|CPU implementer|CPU part)\\s*:.*"))
                    .distinct()
                    .map(line -> line.replaceFirst("\\s*:", ""))
                    .collect(joining(", ", "", ", Java " + Runtime.version().feature()));
        } catch (IOException notLinux) {
            return "unknown processor " + UUID.randomUUID();
        }
    }
}
