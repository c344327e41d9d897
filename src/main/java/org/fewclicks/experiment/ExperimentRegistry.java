package org.fewclicks.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.cache.CacheKey;

/** The experiments that can be run by name. */
public final class ExperimentRegistry {
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.ya?ml$");

    /** Natural order: fig2 precedes fig10. */
    public static final Comparator<String> NAME_ORDER = Comparator.<String, String>comparing(name -> Pattern.compile(
                            "\\d+")
                    .matcher(name)
                    .replaceAll(digits ->
                            "0".repeat(Math.max(0, 9 - digits.group().length())) + digits.group()))
            .thenComparing(Comparator.naturalOrder());

    /** An experiment, with the data sets that its published numbers are from. */
    public record ExperimentSummary(String name, String title, String source, List<String> datasets) {}

    /**
     * A definition's file.
     *
     * @param name the base name of its result files
     * @param commandArgument the argument of {@code run} that selects it, without a directory
     */
    public record ExperimentFile(Path file, String name, String commandArgument) {}

    private final SortedMap<String, Path> files = new TreeMap<>(NAME_ORDER);

    /** If several {@code directories} hold a definition of the same name, the first takes precedence. */
    public ExperimentRegistry(List<Path> directories) {
        for (Path directory : directories) {
            if (Files.isDirectory(directory)) {
                try (Stream<Path> paths = Files.list(directory)) {
                    paths.filter(file -> EXTENSION.matcher(file.toString()).find()
                                    && !getExperimentName(file).startsWith("."))
                            .sorted()
                            .forEach(file -> files.putIfAbsent(getExperimentName(file), file));
                } catch (IOException failure) {
                    throw new UncheckedIOException("cannot list " + directory, failure);
                }
            }
        }
    }

    /** Searches {@code ./experiments}, then the installation's directory. */
    public static ExperimentRegistry createDefault() {
        return new ExperimentRegistry(
                List.of(Path.of("experiments"), Path.of(System.getProperty("fewclicks.experiments", "experiments"))));
    }

    public List<String> listNames() {
        return List.copyOf(files.keySet());
    }

    public List<ExperimentSummary> listExperiments() {
        return files.entrySet().stream().map(ExperimentRegistry::readSummary).toList();
    }

    public ExperimentFile find(String nameOrFile) {
        Path registeredFile = files.get(nameOrFile);
        if (registeredFile != null) {
            return new ExperimentFile(registeredFile, nameOrFile, nameOrFile);
        }
        Path file = Path.of(nameOrFile);
        if (!Files.isRegularFile(file)) {
            throw file.getNameCount() > 1 || EXTENSION.matcher(nameOrFile).find()
                    ? new BadInputException(
                            file, Files.isDirectory(file) ? "is a directory, not a definition" : "no such file")
                    : new BadInputException(
                            NameLookup.formatUnknownNameMessage("experiment", nameOrFile, files.keySet()));
        }
        String name = getExperimentName(file);
        Path registeredNamesake = files.get(name);
        boolean differsFromRegistered = registeredNamesake != null
                && !CacheKey.ofFile(registeredNamesake).equals(CacheKey.ofFile(file));
        return new ExperimentFile(
                file,
                differsFromRegistered ? name + "+file=" + CacheKey.ofFile(file).toShortHex() : name,
                registeredNamesake == null || differsFromRegistered
                        ? file.getFileName().toString()
                        : name);
    }

    private static ExperimentSummary readSummary(Map.Entry<String, Path> entry) {
        YamlNode.Fields fields = YamlNode.read(entry.getValue()).getFields(ExperimentDefinition.KEYS);
        return new ExperimentSummary(
                entry.getKey(),
                fields.get("title").asText(),
                fields.get("source").asText(),
                fields
                        .readList(
                                "paper",
                                paper -> paper.getFields(ReferenceResults.KEYS)
                                        .get("dataset")
                                        .asText())
                        .stream()
                        .distinct()
                        .toList());
    }

    private static String getExperimentName(Path file) {
        return EXTENSION.matcher(file.getFileName().toString()).replaceFirst("");
    }
}
