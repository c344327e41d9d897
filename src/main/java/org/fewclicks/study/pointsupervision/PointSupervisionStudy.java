package org.fewclicks.study.pointsupervision;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.evaluation.PriorBaseline;
import org.fewclicks.experiment.Study;
import org.fewclicks.experiment.TrainingLabels;
import org.fewclicks.experiment.VisualizationSpec;
import org.jspecify.annotations.Nullable;

/** The study behind every table and figure of Mettes and Snoek: train under one supervision, and localize actions. */
public final class PointSupervisionStudy implements Study<PointSettings> {
    @Override
    public String getName() {
        return "point-supervision";
    }

    @Override
    public PointSettings getDefaults(Preset preset) {
        return PointSettings.of(preset);
    }

    @Override
    public void checkMetric(String metric) {
        PointMetric.parse(metric);
    }

    @Override
    public List<String> listPretrainedModels(PointSettings settings, List<String> personDetectors) {
        PseudoPointType cue = settings.inference().cue();
        return cue == PseudoPointType.PERSON || cue == PseudoPointType.SELECTED ? personDetectors : List.of();
    }

    @Override
    public List<String> listPictureNames() {
        return Arrays.stream(QualitativeFigure.values())
                .map(NameLookup::toExternalName)
                .toList();
    }

    @Override
    public TrialRunner<PointSettings> open(Dataset data, Cache cache) {
        return new PointSupervisionRunner(data, cache);
    }

    @Override
    public List<Stage> listStages(PointSettings settings, Dataset data, Cache cache) {
        return ProposalFeatureSet.listStages(data, settings.proposals(), settings.pipeline(), cache);
    }

    private static final class PointSupervisionRunner implements TrialRunner<PointSettings> {
        private final Dataset data;
        private final Cache cache;
        private @Nullable ProposalFeatureSet featureSet;
        private @Nullable Evaluation priorEvaluation;

        PointSupervisionRunner(Dataset data, Cache cache) {
            this.data = data;
            this.cache = cache;
        }

        @Override
        public Trial run(PointSettings settings, int seed) {
            boolean needsBoxes = settings.supervision().needsBoxes()
                    || !settings.oracleSettings().equals(OracleProposalSettings.NONE);
            if (needsBoxes && SimulatedSupervision.lacksBoxes(data)) {
                return SimulatedSupervision.NO_BOXES;
            }
            if (settings.inference().cue() == PseudoPointType.PERSON
                    && data.persons().isEmpty()) {
                return new Trial.Skipped("the data folder has no persons.csv");
            }
            return new PointTrialMetrics(data, runTrial(settings, seed));
        }

        @Override
        public Optional<TrainingLabels> collectLabels(PointSettings settings, int seed) {
            return SimulatedSupervision.collectLabels(data, settings, seed);
        }

        @Override
        public Optional<Measure> measurePriorBaseline(String metric) {
            if (!(PointMetric.parse(metric) instanceof PointMetric.Standard standard)) {
                return Optional.empty();
            }
            if (priorEvaluation == null) {
                PriorBaseline baseline = PriorBaseline.fit(
                        data.train().stream().map(Sample::video).toList(),
                        data.train().stream()
                                .flatMap(sample -> sample.boxes().stream())
                                .toList());
                priorEvaluation = DetectionScores.evaluate(
                        data,
                        baseline.createDetections(
                                data.test().stream().map(Sample::video).toList(), data.classes()));
            }
            return Optional.of(priorEvaluation.measure(standard.metric()));
        }

        @Override
        public VisualizationSpec createPicture(String name, List<PointSettings> cells, int seed) {
            return NameLookup.parse(QualitativeFigure.class, "picture", name)
                    .draw(data, cells.stream().map(cell -> runTrial(cell, seed)).toList());
        }

        private PointTrial runTrial(PointSettings settings, int seed) {
            if (featureSet == null || !featureSet.matchesSettings(settings)) {
                // Release the previous set first: two may not fit the heap.
                featureSet = null;
                featureSet = ProposalFeatureSet.of(data, settings.proposals(), settings.pipeline(), cache);
            }
            return PointTrial.of(data, featureSet, settings, seed, cache);
        }
    }
}
