package org.fewclicks.experiment;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.ContentHasher;
import org.fewclicks.dataset.DataSettings;

/** The {@linkplain Study#listInputPaths user's files} that the trials of an experiment read. */
public final class ExperimentInputs {
    private ExperimentInputs() {}

    /** Throws unless every input exists, so that a run fails before it trains anything. */
    public static void requireAll(ResolvedExperiment experiment) {
        for (Path path : listPaths(experiment)) {
            if (!Files.exists(path)) {
                throw new BadInputException(
                        path,
                        "no such file or directory, but " + experiment.getName()
                                + " reads it; paths are relative to the current directory");
            }
        }
    }

    /** What the configuration hash gains from the inputs' content: nothing if there are none. */
    static String describeContent(ResolvedExperiment experiment) {
        List<Path> paths = listPaths(experiment);
        return paths.isEmpty() ? "" : ContentHasher.computeKey(paths).hex();
    }

    /** The id of one split of a run whose identity has {@code runId}, as {@link Datasets#identify} forms it. */
    static String getSplitId(String runId, int split) {
        return runId.replaceFirst("-splits[1-3](-[1-3])+", split == 1 ? "" : "-split" + split);
    }

    private static List<Path> listPaths(ResolvedExperiment experiment) {
        return experiment.getDefinition().keys().studies().stream()
                .flatMap(keys -> listPaths(experiment, keys).stream())
                .distinct()
                .toList();
    }

    private static <S extends Record> List<Path> listPaths(ResolvedExperiment experiment, SettingKeys<S> keys) {
        List<Path> paths = new ArrayList<>();
        for (Cell cell : experiment.listCellsOf(keys)) {
            S settings = keys.bindSettings(experiment.getValues(cell));
            for (DataSettings split : experiment.getDataSettingsPerSplit()) {
                String datasetId = getSplitId(experiment.getDatasetIdentity().id(), split.split());
                for (int seed = 1; seed <= experiment.getSeedCount(); seed++) {
                    paths.addAll(keys.getStudy().listInputPaths(settings, datasetId, seed));
                }
            }
        }
        return paths;
    }
}
