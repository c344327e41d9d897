package org.fewclicks.cli;

import java.util.Iterator;
import org.fewclicks.experiment.ExperimentRegistry;

/** The shell completion candidates of {@code run}. */
final class ExperimentNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        return ExperimentRegistry.createDefault().listNames().iterator();
    }
}
