package org.fewclicks.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.fewclicks.Launcher;
import org.fewclicks.Launcher.Exit;
import org.fewclicks.cli.Main;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.TestPatterns;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@Tag("slow")
class NativeLibraryTest {
    private static final boolean PORTABLE = Boolean.getBoolean("fewclicks.portable");

    /** The highest symbol versions of RHEL 9. The default build needs glibc 2.35, as docs/install.md states. */
    private static final Map<String, String> MAX_VERSIONS =
            Map.of("GLIBC", PORTABLE ? "2.34" : "2.35", "GLIBCXX", "3.4.29", "CXXABI", "1.3.13", "GCC", "7.0.0");

    private static final Pattern SYSTEM_LIBRARY =
            Pattern.compile("(ld-linux-x86-64|lib(c|m|dl|rt|util|pthread|gcc_s|stdc\\+\\+" + (PORTABLE ? "" : "|udev")
                    + "))\\.so\\.\\d");
    private static final Pattern SHIPPED_LIBRARY = Pattern.compile("(?i).*linux[-/]x(86[-_])?64/.*\\.so[.\\d]*");

    /** These are in the jars, but are never loaded by the CPU build. */
    private static final Pattern UNUSED_LIBRARY = Pattern.compile(".*(avdevice|avfilter|/cu\\d+/).*");

    @Test
    void everyShippedLibraryNeedsOnlyWhatTheDocumentedSystemsHave(@TempDir Path directory)
            throws IOException, InterruptedException {
        Set<String> shippedNames = new HashSet<>();
        Set<String> neededNames = new HashSet<>();
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!jar.endsWith(".jar")) {
                continue;
            }
            try (ZipFile zip = new ZipFile(jar)) {
                for (ZipEntry entry :
                        zip.stream().filter(NativeLibraryTest::isLoaded).toList()) {
                    String headers = readElfHeaders(zip, entry, directory.resolve("library.so"));
                    shippedNames.add(new File(entry.getName()).getName());
                    shippedNames.addAll(findAll("SONAME +(\\S+)", headers));
                    neededNames.addAll(findAll("NEEDED +(\\S+)", headers));
                    MAX_VERSIONS.forEach(
                            (prefix, maxVersion) -> assertThat(findAll(" \\d\\d " + prefix + "_([\\d.]+)", headers))
                                    .as("%s versions of %s", prefix, entry)
                                    .allMatch(version -> compareVersions(version, maxVersion) <= 0));
                }
            }
        }

        for (String prefix : List.of("libavcodec", "libopencv_java", "libtorch_cpu", "libonnxruntime")) {
            assertThat(shippedNames).anyMatch(name -> name.startsWith(prefix));
        }
        assertThat(neededNames)
                .contains("libc.so.6")
                .allMatch(name -> shippedNames.contains(name)
                        || SYSTEM_LIBRARY.matcher(name).matches());
    }

    @Test
    void everyCallerGetsTheOriginalError() {
        AtomicInteger attemptCount = new AtomicInteger();
        NativeLibrary library = new NativeLibrary("FFmpeg", () -> {
            attemptCount.incrementAndGet();
            throw new ExceptionInInitializerError(new UnsatisfiedLinkError("version `GLIBC_2.35' not found"));
        });

        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(library::load).hasMessageContainingAll("cannot load FFmpeg", "GLIBC_2.35", "PORTABLE=1");
        }
        assertThat(attemptCount).hasValue(1);
    }

    /** The file size limit of 50 MB admits each library of FFmpeg, but not that of OpenCV. */
    @Test
    void aFailureToUnpackUnderTmpdirGivesOneMessage(@TempDir Path home) throws IOException, InterruptedException {
        TestPatterns.write(home.resolve("videos/clip.mp4"), new Size(64, 48), 6);
        ProcessBuilder builder = Launcher.install(home, Main.class)
                .createProcessBuilder("suggest", "--videos=videos", "--budget=2", "--out=next.csv")
                .directory(home.toFile());
        builder.environment().put("TMPDIR", home.toString());
        builder.environment().put("FEWCLICKS_CACHE", home.resolve("cache").toString());
        builder.command().addAll(0, List.of("bash", "-c", "ulimit -f 50000; exec \"$@\"", "-"));

        Exit exit = Exit.of(builder.start());

        assertThat(exit.code()).as(exit.output()).isEqualTo(1);
        assertThat(exit.output())
                .containsOnlyOnce("cannot load OpenCV")
                .contains("File too large")
                .doesNotContain("\tat ");
    }

    private static boolean isLoaded(ZipEntry entry) {
        return SHIPPED_LIBRARY.matcher(entry.getName()).matches()
                && !UNUSED_LIBRARY.matcher(entry.getName()).matches();
    }

    private static String readElfHeaders(ZipFile zip, ZipEntry entry, Path file)
            throws IOException, InterruptedException {
        try (InputStream in = zip.getInputStream(entry)) {
            Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
        Exit exit = Exit.of(new ProcessBuilder("objdump", "--private-headers", file.toString()).start());
        assertThat(exit.code()).as(entry.getName()).isZero();
        return exit.output();
    }

    private static List<String> findAll(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static int compareVersions(String first, String second) {
        return ModuleDescriptor.Version.parse(first).compareTo(ModuleDescriptor.Version.parse(second));
    }
}
