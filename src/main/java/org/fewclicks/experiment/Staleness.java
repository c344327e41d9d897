package org.fewclicks.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.ShellWords;
import org.fewclicks.dataset.Datasets;

/** Why the current build might not reproduce a stored result. Finding that out reads no data set. */
public enum Staleness {
    /** Its definition is gone, or no longer accepts its command. */
    @ExternalName("cannot run")
    NOT_RUNNABLE,

    /** A setting, the sweep, the seeds, the metrics, a claim's test or an input file has changed. */
    @ExternalName("definition")
    DEFINITION,

    /** Code that its studies, the data readers or the statistics reach has changed. */
    @ExternalName("code")
    CODE;

    /** The reasons that apply to the result with {@code provenance}; none if it is current. */
    public static Set<Staleness> find(
            Results.RunProvenance provenance, ExperimentRegistry registry, List<Study<?>> studies) {
        Set<Staleness> reasons = EnumSet.noneOf(Staleness.class);
        try {
            ResolvedExperiment experiment = resolve(provenance, registry, studies);
            if (!experiment.computeConfigurationHash().equals(provenance.configurationHash())) {
                reasons.add(DEFINITION);
            }
            if (!experiment.computeCodeHash().equals(provenance.codeHash())) {
                reasons.add(CODE);
            }
        } catch (BadInputException _) {
            reasons.add(NOT_RUNNABLE);
        }
        return reasons;
    }

    /** The classes from which all code is reached that determines the measurements and verdicts of {@code keys}. */
    static List<Class<?>> listCodeRoots(SweepKeys keys) {
        List<Class<?>> roots = new ArrayList<>(List.of(ExperimentRunner.class, Datasets.class));
        keys.studies().forEach(study -> roots.add(study.getStudy().getClass()));
        return roots;
    }

    private static ResolvedExperiment resolve(
            Results.RunProvenance provenance, ExperimentRegistry registry, List<Study<?>> studies) {
        List<String> words = ShellWords.split(provenance.command());
        if (words.size() < 3) {
            throw new BadInputException("the command names no experiment: " + provenance.command());
        }
        ExperimentRegistry.ExperimentFile source = registry.find(words.get(2));
        List<String> overrides = IntStream.range(3, words.size())
                .filter(index -> words.get(index - 1).equals("--set"))
                .mapToObj(words::get)
                .toList();
        String datasetKey = findDatasetKey(source.file(), provenance.dataset().id());
        return new ResolvedExperiment(
                source,
                overrides,
                ExperimentDefinition.read(source.file(), datasetKey, datasetKey, studies),
                (_, _) -> provenance.dataset(),
                List.of());
    }

    /** The entry under {@code datasets} for {@code storedId}, whose suffixes name a partial copy, splits or a subset. */
    private static String findDatasetKey(Path definition, String storedId) {
        return YamlNode.read(definition).getFields(ExperimentDefinition.KEYS).find("datasets").stream()
                .flatMap(node -> node.getEntries().keySet().stream())
                .filter(key -> (storedId + "-").startsWith(key + "-"))
                .max(Comparator.comparingInt(String::length))
                .orElse(storedId);
    }
}
