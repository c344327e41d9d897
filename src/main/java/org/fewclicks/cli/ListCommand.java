package org.fewclicks.cli;

import java.util.List;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.report.Block;
import org.fewclicks.report.PlainText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "list", description = "List the experiments, with their source and the paper's data sets.")
final class ListCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Override
    public void run() {
        List<String> header = List.of("name", "title", "source", "published on");
        List<List<String>> rows = ExperimentRegistry.createDefault().listExperiments().stream()
                .map(experiment -> List.of(
                        experiment.name(),
                        experiment.title(),
                        experiment.source(),
                        String.join(", ", experiment.datasets())))
                .toList();
        spec.commandLine().getOut().print(PlainText.render(List.of(new Block.TableBlock(header, rows, header.size()))));
    }
}
