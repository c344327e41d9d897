package org.fewclicks.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.study.Studies;

/** Runs an experiment in a test: on the small demo set, with one seed, and writing no results. */
public final class ExperimentFixture {
    /** Shared by all tests, so that videos are rendered and features computed once. */
    public static final Cache CACHE =
            new Cache(Path.of(System.getenv().getOrDefault("FEWCLICKS_CACHE", "target/test-cache")));

    static final ExperimentRegistry REGISTRY = new ExperimentRegistry(List.of(Path.of("experiments")));

    private static final String SPARSE_LABELING_EXPERIMENTS = "asl-.*|carried-labels|frontier";
    private static final String ONE_CLICK_EXPERIMENTS = "one-click.*|active-clicks|frontier|review-loop";

    private static final Map<DataSettings, Dataset> OPEN_DATASETS = new ConcurrentHashMap<>();

    private final ExperimentRegistry.ExperimentFile source;
    private final List<String> overrides = new ArrayList<>(List.of("demo=small", "seeds=1"));
    private final List<Study<?>> studies = new ArrayList<>(Studies.all());
    private UnaryOperator<Dataset> dataTransform = UnaryOperator.identity();
    private boolean modified;

    private ExperimentFixture(ExperimentRegistry.ExperimentFile source) {
        this.source = source;
    }

    /** Creates the fixture of {@code experiment}, which is a shipped name or the path of a definition. */
    public static ExperimentFixture of(String experiment) {
        ExperimentFixture fixture = new ExperimentFixture(REGISTRY.find(experiment));
        // These train dozens of networks, so tests train each briefly and on small frames.
        if (experiment.matches(SPARSE_LABELING_EXPERIMENTS)) {
            fixture.withOverrides("effort=0.15", "input-width=48", "input-height=36", "pretrained=none");
        }
        // Their own budgets are a dozen frames here, whose scores depend too much on the seed.
        if (experiment.matches("asl-scope|asl-videos")) {
            fixture.withOverrides("budget=1,3,6");
        }
        // With fewer steps, some seeds predict empty masks.
        if (experiment.equals("asl-vos")) {
            fixture.withOverrides("effort=0.4");
        }
        if (experiment.matches(ONE_CLICK_EXPERIMENTS)) {
            fixture.withOverrides("network-steps=80", "gaussians=8", "pretrained=none");
        }
        // With fewer clicks, the briefly trained network's boxes depend too much on the seed.
        if (experiment.equals("review-loop")) {
            fixture.withOverrides("initial-videos=5", "round-size=4");
        }
        return fixture;
    }

    static boolean trainsNetworks(String experiment) {
        return experiment.matches(SPARSE_LABELING_EXPERIMENTS) || experiment.matches(ONE_CLICK_EXPERIMENTS);
    }

    /** Replaces the study of the same name. */
    public ExperimentFixture withStudy(Study<?> replacement) {
        studies.add(0, replacement);
        modified = true;
        return this;
    }

    /** Changes the data. Stages are found by their keys, so give changed labels a new fingerprint. */
    public ExperimentFixture withData(UnaryOperator<Dataset> transform) {
        dataTransform = transform;
        modified = true;
        return this;
    }

    /** As {@code --set} does. */
    public ExperimentFixture withOverrides(String... settings) {
        overrides.addAll(List.of(settings));
        return this;
    }

    public ResolvedExperiment resolve() {
        return new ResolvedExperiment(source, overrides, Optional.empty(), studies);
    }

    /** Trials of a replaced study or data set get a cache of their own, so that no other test reads them. */
    public ExperimentRunner.Run run() {
        ResolvedExperiment experiment = resolve();
        experiment.fetchResources(CACHE, _ -> {});
        Dataset data = OPEN_DATASETS.computeIfAbsent(
                experiment.getDataSettings(), settings -> Datasets.open(Optional.empty(), settings, CACHE));
        try {
            Cache trials =
                    modified ? new Cache(Files.createTempDirectory(Path.of("target"), "modified-trials")) : CACHE;
            return new ExperimentRunner(CACHE, trials).run(experiment, dataTransform.apply(data));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public List<Verdict> computeVerdicts() {
        return run().results().verdicts();
    }
}
