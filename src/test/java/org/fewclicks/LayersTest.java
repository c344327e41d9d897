package org.fewclicks;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasReturnType.Predicates.rawReturnType;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.actors.ActorDetector;
import org.fewclicks.api.Fewclicks;
import org.fewclicks.base.ConsoleProgressListener;
import org.fewclicks.features.TubeFeatureExtractor;
import org.fewclicks.tracking.Tracker;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The dependency rules of docs/architecture.md. */
@Tag("slow")
class LayersTest {
    /** A package may use only those before it. An unlisted subpackage is part of its parent. */
    private static final List<String> LAYERS = List.of(
            "base",
            "geometry",
            "kernel",
            "cache",
            "video",
            "annotation",
            "annotation.format",
            "flow",
            "learn",
            "nn",
            "trajectories",
            "chunk",
            "dataset",
            "evaluation",
            "features",
            "proposals",
            "actors",
            "tracking",
            "temporal",
            "labeling",
            "detection",
            "api",
            "experiment",
            "report",
            "cluster",
            "study.pointsupervision",
            "study.activelabeling",
            "study.oneclick",
            "study.reviewloop",
            "study.propagation",
            "study.external",
            "study",
            "web",
            "cli");

    private static final String[] RUNNER_PACKAGES = toPatterns("experiment", "report", "cluster");

    private static final JavaClasses MAIN_CLASSES =
            new ClassFileImporter().withImportOption(LayersTest::isMainClass).importPackages("org.fewclicks");

    @Test
    void everyPackageHasALayer() {
        assertThat(MAIN_CLASSES).filteredOn(type -> findLayer(type) < 0).isEmpty();
    }

    @Test
    void aPackageUsesOnlyEarlierLayers() {
        assertThat(MAIN_CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(dependency ->
                                findLayer(dependency.getTargetClass()) > findLayer(dependency.getOriginClass())))
                .isEmpty();
    }

    /** Of all commands, only {@code run} and {@code stale} may use a study. */
    @Test
    void theProductUsesNoStudy() {
        noClasses()
                .that()
                .resideOutsideOfPackages(toPatterns("study"))
                .and()
                .haveNameNotMatching(".*\\.cli\\.(Run|Stale)Command.*")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(toPatterns("study"))
                .check(MAIN_CLASSES);
    }

    @Test
    void theApiUsesNoRunner() {
        noClasses()
                .that()
                .resideInAnyPackage(toPatterns("api"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(RUNNER_PACKAGES)
                .check(MAIN_CLASSES);
    }

    @Test
    void theRunnerUsesNoMethod() {
        noClasses()
                .that()
                .resideInAnyPackage(RUNNER_PACKAGES)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(toPatterns(
                        "flow",
                        "learn",
                        "nn",
                        "trajectories",
                        "chunk",
                        "features",
                        "proposals",
                        "actors",
                        "tracking",
                        "temporal",
                        "labeling",
                        "detection",
                        "api",
                        "study"))
                .check(MAIN_CLASSES);
    }

    @Test
    void nativeAndIncubatingLibrariesStayInTheirPackages() {
        assertUsedOnlyIn(toPatterns("video"), "org.bytedeco.ffmpeg..");
        assertUsedOnlyIn(toPatterns("flow", "nn"), "org.opencv..", "org.bytedeco.opencv..", "nu.pattern..");
        assertUsedOnlyIn(toPatterns("video", "flow", "nn"), "org.bytedeco..");
        assertUsedOnlyIn(toPatterns("nn"), "ai.djl..");
        assertUsedOnlyIn(toPatterns("nn.pretrained"), "ai.onnx..", "ai.onnxruntime..");
        assertUsedOnlyIn(toPatterns("web"), "io.javalin..", "org.eclipse.jetty..");
        assertUsedOnlyIn(toPatterns("kernel"), "jdk.incubator.vector..");
    }

    /** The contract test of each interface looks for implementations only in its package. */
    @Test
    void stagesAreImplementedInThePackageOfTheirInterface() {
        for (Class<?> stage : List.of(ActorDetector.class, Tracker.class, TubeFeatureExtractor.class)) {
            classes()
                    .that()
                    .implement(stage)
                    .should()
                    .resideInAPackage(stage.getPackageName() + "..")
                    .check(MAIN_CLASSES);
        }
    }

    @Test
    void onlyEntryPointsAndTheConsoleListenerPrint() {
        noClasses()
                .that()
                .resideOutsideOfPackages(toPatterns("cli"))
                .and()
                .doNotBelongToAnyOf(ConsoleProgressListener.class, Fewclicks.class)
                .should()
                .accessField(System.class, "err")
                .orShould()
                .accessField(System.class, "out")
                .check(MAIN_CLASSES);
    }

    /** NFS may not support locks. */
    @Test
    void noFileIsLocked() {
        noClasses()
                .should()
                .callMethodWhere(target(rawReturnType(FileLock.class)))
                .check(MAIN_CLASSES);
    }

    @Test
    void topLevelClassNamesAreUnique() throws IOException {
        assertThat(listSourceFiles("src").stream()
                        .map(file -> file.getFileName().toString())
                        .filter(name -> !name.equals("package-info.java")))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyPackageHasAPackageInfo() throws IOException {
        assertThat(listSourceFiles("src/main/java").stream()
                        .map(file -> file.resolveSibling("package-info.java"))
                        .distinct())
                .allMatch(Files::exists);
    }

    private static List<Path> listSourceFiles(String directory) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(directory))) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    /** The index of the most specific layer that contains {@code type}, or -1. */
    private static int findLayer(JavaClass type) {
        String packageName = type.getBaseComponentType().getPackageName() + ".";
        return LAYERS.stream()
                .filter(layer -> packageName.startsWith("org.fewclicks." + layer + "."))
                .max(Comparator.comparingInt(String::length))
                .map(LAYERS::indexOf)
                .orElse(-1);
    }

    /** Tests for a source file, so that the output directory of tests and benchmarks does not matter. */
    private static boolean isMainClass(Location location) {
        String source = location.asURI().toString().replaceFirst(".*/(org/fewclicks/[\\w/]+).*", "$1.java");
        return Files.exists(Path.of("src/main/java", source));
    }

    private static void assertUsedOnlyIn(String[] allowedPackages, String... libraryPackages) {
        noClasses()
                .that()
                .resideOutsideOfPackages(allowedPackages)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(libraryPackages)
                .check(MAIN_CLASSES);
    }

    private static String[] toPatterns(String... packageNames) {
        return Stream.of(packageNames)
                .map(name -> "org.fewclicks." + name + "..")
                .toArray(String[]::new);
    }
}
