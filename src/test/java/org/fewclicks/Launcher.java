package org.fewclicks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The real launcher with a jar whose main class the test chooses, for tests that need a separate process. */
public record Launcher(Path script) {
    /** The exit code and the output of a process. */
    public record Exit(int code, String output) {
        public static Exit of(Process process) throws IOException, InterruptedException {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Exit(process.waitFor(), output);
        }
    }

    public static Launcher install(Path home, Class<?> mainClass) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, mainClass.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(joining(" ")));
        Path jar = Files.createDirectories(home.resolve("lib")).resolve("fewclicks.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        Files.copy(Path.of("src/main/sh/jvm.options"), jar.resolveSibling("jvm.options"));
        Path script = Files.copy(
                Path.of("src/main/sh/fewclicks"),
                Files.createDirectory(home.resolve("bin")).resolve("fewclicks"));
        return new Launcher(Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x")));
    }

    /** Standard error is merged into standard output. */
    public ProcessBuilder createProcessBuilder(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(script.toString()));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }
}
