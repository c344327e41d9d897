package org.fewclicks.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;

/** Definitions for the {@link ToyStudy}, in a directory of their own. */
public record ToyExperimentFixture(Path directory, ToyStudy study) {
    /** Three lines, which come before those of every definition. */
    public static final String HEADER = "title: Toy\nsource: Nowhere\nstudy: toy\n";

    public ToyExperimentFixture(Path directory) {
        this(directory, new ToyStudy());
    }

    public Path getFile() {
        return directory.resolve("toy.yaml");
    }

    public ResolvedExperiment resolve(String definition, String... overrides) {
        AtomicFiles.writeString(getFile(), HEADER + definition);
        return resolve(Optional.empty(), overrides);
    }

    /** Of the file as it is. */
    public ResolvedExperiment resolve(Optional<Path> dataDirectory, String... overrides) {
        return new ResolvedExperiment(
                new ExperimentRegistry(List.of(directory)).find("toy"),
                List.of(overrides),
                dataDirectory,
                List.of(study));
    }

    public Results run(String definition, String... overrides) {
        return run(resolve(definition, overrides), "videos").results();
    }

    public ExperimentRunner.Run run(ResolvedExperiment experiment, String fingerprint) {
        return run(experiment, ToyStudy.createDataset(fingerprint));
    }

    ExperimentRunner.Run run(ResolvedExperiment experiment, Dataset data) {
        Cache cache = new Cache(directory.resolve("cache"));
        return new ExperimentRunner(cache, cache).run(experiment, data);
    }
}
