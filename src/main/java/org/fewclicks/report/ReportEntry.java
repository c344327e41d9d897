package org.fewclicks.report;

import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.experiment.ReportSpec.Placement;
import org.fewclicks.experiment.Results;

/** One stored result on the {@link ReportPage}. */
record ReportEntry(ResultFiles files, Results results) {
    /** Real data sets by name, then synthetic ones. */
    static final Comparator<ReportEntry> DATASET_ORDER =
            Comparator.comparing(ReportEntry::isSynthetic).thenComparing(entry -> entry.files.datasetId());

    static final Comparator<ReportEntry> PAGE_ORDER = Comparator.comparingDouble(
                    (ReportEntry entry) -> entry.getPlacement().position())
            .thenComparing(ReportEntry::getExperimentName, ExperimentRegistry.NAME_ORDER)
            .thenComparing(DATASET_ORDER)
            .thenComparing(entry -> entry.files.name());

    private static final Placement DEFAULT_PLACEMENT = new Placement("Other experiments", Double.MAX_VALUE);

    Placement getPlacement() {
        return results.reportSpec().placement().orElse(DEFAULT_PLACEMENT);
    }

    /** The name without the suffixes of {@code --set} and the like. */
    String getExperimentName() {
        return files.name().split("\\+", 2)[0];
    }

    String getDatasetTitle() {
        return results.provenance().dataset().title();
    }

    boolean isSynthetic() {
        return results.provenance().dataset().synthetic();
    }

    /** Relative to the output directory. */
    Optional<Path> findFigure() {
        return files.findFigureFile(ResultFiles.PNG).map(files.outputDirectory()::relativize);
    }

    String getAnchor() {
        return escapeHtml4((files.name() + "." + files.datasetId()).replaceAll("[\\s%]", "_"));
    }

    String renderLink(String content) {
        return "<a href=\"#" + getAnchor() + "\" title=\"" + escapeHtml4(files.name()) + "\">" + content + "</a>";
    }
}
