package org.fewclicks;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;

/** Runs a test's process as root of a private mount namespace, where it can mount a tmpfs. */
public final class MountNamespace {
    private static final List<String> UNSHARE_COMMAND = List.of("unshare", "--map-root-user", "--mount");

    private MountNamespace() {}

    /** Prefixes the command of {@code builder}. Skips the test where the system allows no such namespace. */
    public static void wrapCommand(ProcessBuilder builder) throws IOException, InterruptedException {
        ProcessBuilder probe = new ProcessBuilder("true");
        probe.command().addAll(0, UNSHARE_COMMAND);
        assumeTrue(probe.start().waitFor() == 0, "this system allows no private mounts");
        builder.command().addAll(0, UNSHARE_COMMAND);
    }
}
