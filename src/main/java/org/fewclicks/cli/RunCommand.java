package org.fewclicks.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cluster.ClusterRun;
import org.fewclicks.experiment.ExperimentInputs;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.experiment.LabelExporter;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.TaskGraph;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.fewclicks.report.ExperimentService;
import org.fewclicks.report.PlainText;
import org.fewclicks.study.Studies;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Run experiments, and write their tables and figures.", sortOptions = false)
final class RunCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "NAME|FILE",
            completionCandidates = ExperimentNames.class,
            description = "An experiment from 'list', or a definition's file.")
    List<String> experiments = new ArrayList<>();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "A data set, recognized by its layout (default: the synthetic demo set).")
    @Nullable
    Path dataDirectory;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Change a setting. Several values, as in stride=1,5, sweep it.")
    List<String> settingOverrides = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "Where results/ and figures/ go (default: here).")
    Path outputDirectory = Path.of("");

    @Option(
            names = "--dry-run",
            description = "Check everything, and show the cells, settings and files; on Slurm, the scripts.")
    boolean dryRun;

    @Option(names = "--reuse", description = "Only redraw stored results whose settings and data are unchanged.")
    boolean reuse;

    @Option(names = "--pdf", description = "Write each figure as PDF too.")
    boolean pdf;

    @Option(
            names = "--export-labels",
            paramLabel = "DIR",
            description = "Only write the video lists and each seed's labels, for another method to train on.")
    @Nullable
    Path labelDirectory;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    PretrainedOption pretrained = new PretrainedOption();

    @Override
    public void run() {
        if (Files.isRegularFile(outputDirectory)) {
            throw new BadInputException(outputDirectory, "is a file, and --out needs a directory");
        }
        Optional<Path> datasetDirectory = Optional.ofNullable(dataDirectory);
        List<ResolvedExperiment> resolvedExperiments = experiments.stream()
                .map(name -> resolveExperiment(name, datasetDirectory))
                .toList();
        requireDistinctNames(resolvedExperiments);
        Cache cache = Cache.from(System.getenv());
        PrintWriter results = spec.commandLine().getOut();
        PrintWriter messages = spec.commandLine().getErr();
        ExperimentService service = new ExperimentService(
                new ExperimentService.Options(datasetDirectory, outputDirectory, reuse, pdf), cache, messages);
        Supplier<TaskGraph> taskGraph =
                () -> new TaskGraph(resolvedExperiments, service::openDataset, cache, cluster.shardCount);
        if (labelDirectory == null) {
            resolvedExperiments.forEach(ExperimentInputs::requireAll);
        } else {
            checkExportOptions(labelDirectory);
        }
        boolean mayFetch = !dryRun && cluster.taskId == null;
        if (mayFetch && pretrained.getSource() instanceof PretrainedSource.Directory) {
            Path cachedModelsDirectory = PretrainedOption.openCacheStore(spec).getDirectory();
            PretrainedModel.ALL.forEach(model -> pretrained.openStore().exportWeights(model, cachedModelsDirectory));
        }
        if (mayFetch && !reuse) {
            // Before any long computation, and before jobs go to nodes that may lack a network.
            resolvedExperiments.forEach(service::fetchResources);
        }
        if (labelDirectory != null) {
            exportLabels(resolvedExperiments.getFirst(), service, cache, labelDirectory);
        } else if (cluster.taskId != null) {
            runTask(taskGraph.get(), cluster.taskId, messages);
        } else if (cluster.isOnSlurm()) {
            if (reuse) {
                throw new BadInputException("--reuse redraws on this machine; leave out --on slurm");
            }
            ClusterRun run =
                    new ClusterRun(taskGraph.get(), buildLocalCommand(), cluster.getSbatchOptions(), cache, messages);
            results.print(dryRun ? run.formatDryRun() : run.run());
        } else {
            resolvedExperiments.forEach(experiment -> results.println(
                    PlainText.render(dryRun ? service.preview(experiment) : service.publish(experiment))));
        }
    }

    private void checkExportOptions(Path directory) {
        if (experiments.size() > 1 || dryRun || reuse || cluster.isOnSlurm()) {
            throw new BadInputException(
                    "--export-labels takes one experiment, and none of --dry-run, --reuse and --on slurm");
        }
        if (Files.isRegularFile(directory)) {
            throw new BadInputException(directory, "is a file, and --export-labels needs a directory");
        }
    }

    private void exportLabels(ResolvedExperiment experiment, ExperimentService service, Cache cache, Path directory) {
        List<LabelExporter> exporters = service.openDataset(experiment).stream()
                .map(split -> new LabelExporter(experiment, split, cache))
                .toList();
        exporters.forEach(exporter -> exporter.checkDestination(directory));
        exporters.forEach(exporter ->
                exporter.export(directory).forEach(spec.commandLine().getOut()::println));
    }

    /** {@code --pretrained none} becomes a setting of the experiments that have it, since it changes their results. */
    private ResolvedExperiment resolveExperiment(String name, Optional<Path> datasetDirectory) {
        ExperimentRegistry.ExperimentFile file =
                ExperimentRegistry.createDefault().find(name);
        ResolvedExperiment experiment = new ResolvedExperiment(file, settingOverrides, datasetDirectory, Studies.all());
        if (pretrained.getSource().equals(PretrainedSource.NONE)
                && experiment.getSharedSettings().containsKey("pretrained")) {
            List<String> overrides = Stream.concat(settingOverrides.stream(), Stream.of("pretrained=none"))
                    .toList();
            return new ResolvedExperiment(file, overrides, datasetDirectory, Studies.all());
        }
        return experiment;
    }

    /** An experiment's name determines its output files. Case is ignored, as by some file systems. */
    private void requireDistinctNames(List<ResolvedExperiment> resolvedExperiments) {
        Map<String, String> argumentsByName = new HashMap<>();
        for (int i = 0; i < experiments.size(); i++) {
            String name = resolvedExperiments.get(i).getName();
            String previous = argumentsByName.put(NameLookup.foldCase(name), experiments.get(i));
            if (previous != null && !previous.equals(experiments.get(i))) {
                throw new BadInputException(
                        previous + " and " + experiments.get(i) + " would both write results named '" + name
                                + "'; rename one, or run them with different --out");
            }
        }
    }

    private static void runTask(TaskGraph taskGraph, String taskId, PrintWriter messages) {
        TaskGraph.ClusterTask task = taskGraph
                .findTask(taskId)
                .orElseThrow(() -> new BadInputException(
                        "the definition, the data or the build has changed since this job was submitted"));
        messages.println(task.description() + " (threads: " + Parallel.getThreadCount() + ", heap: "
                + (Runtime.getRuntime().maxMemory() >> 20) + " MB)");
        task.action().run();
    }

    private List<String> buildLocalCommand() {
        List<String> arguments = new ArrayList<>(List.of(System.getProperty("fewclicks.launcher", "fewclicks"), "run"));
        experiments.forEach(name -> arguments.add(name.startsWith("-") ? "./" + name : name));
        if (dataDirectory != null) {
            arguments.add("--data=" + dataDirectory);
        }
        settingOverrides.forEach(override -> arguments.add("--set=" + override));
        if (!outputDirectory.equals(Path.of(""))) {
            arguments.add("--out=" + outputDirectory);
        }
        if (pretrained.getSource().equals(PretrainedSource.NONE)) {
            arguments.add("--pretrained=none");
        }
        if (pdf) {
            arguments.add("--pdf");
        }
        arguments.add("--shards=" + cluster.shardCount);
        return arguments;
    }
}
