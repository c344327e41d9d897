package org.fewclicks.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.fewclicks.Launcher;
import org.fewclicks.Launcher.Exit;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.fuzz.FuzzSeeds.Specimen;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dfewclicks.mutants=N} tries more of each file, and {@code -Dfewclicks.only=REGEX} picks files by name. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class FileFuzzTest {
    private static final String HEAP = "-Xmx256m";
    private static final int SECONDS = 60;

    @Test
    void everyDamagedFileGivesAResultOrAClearError(@TempDir Path directory) throws IOException, InterruptedException {
        ProcessBuilder builder = Launcher.install(directory, Campaign.class)
                .createProcessBuilder(
                        directory.resolve("files"),
                        Integer.getInteger("fewclicks.mutants", 50),
                        System.getProperty("fewclicks.only", ".*"));
        builder.environment().put("JAVA_OPTS", HEAP + " -XX:TieredStopAtLevel=1 -XX:-OmitStackTraceInFastThrow");
        builder.environment().put("FEWCLICKS_CACHE", directory.resolve("cache").toString());

        Exit exit = Exit.of(builder.start());

        assertThat(exit.code()).as(exit.output()).isZero();
    }

    /** Ends at the first fault. It has a JVM of its own, which caps its memory and ends a reader that hangs. */
    public static final class Campaign {
        private Campaign() {}

        public static void main(String[] arguments) throws IOException, InterruptedException {
            for (Specimen specimen : new FuzzSeeds(Path.of(arguments[0])).all()) {
                if (specimen.name().matches(arguments[2])) {
                    mutate(specimen, Integer.parseInt(arguments[1]));
                }
            }
        }

        private static void mutate(Specimen specimen, int mutants) throws IOException, InterruptedException {
            byte[] original = Files.readAllBytes(specimen.file());
            assertThat(refuses(specimen, "as it is")).as(specimen.name()).isFalse();
            int refused = 0;
            for (int seed = 1; seed <= mutants; seed++) {
                Files.write(
                        specimen.file(),
                        new ByteMutator(RandomStreams.createStream(seed, specimen.name())).mutate(original));
                refused += refuses(specimen, "with seed " + seed) ? 1 : 0;
            }
            Files.write(specimen.file(), original);
            assertThat(refused).as("refused mutants of " + specimen.name()).isPositive();
        }

        private static boolean refuses(Specimen specimen, String how) throws InterruptedException {
            FutureTask<?> use = new FutureTask<>(specimen.use(), true);
            Thread thread = new Thread(use);
            thread.setDaemon(true);
            thread.start();
            try {
                use.get(SECONDS, TimeUnit.SECONDS);
                return false;
            } catch (ExecutionException | TimeoutException failure) {
                if (failure.getCause() instanceof BadInputException) {
                    return true;
                }
                throw new AssertionError(specimen.name() + " " + how, failure);
            }
        }
    }
}
