package org.fewclicks.study.propagation;

import java.util.List;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.experiment.Study;
import org.fewclicks.flow.FlowCache;

/**
 * Measures the IoU of filled boxes with the ground truth when a fraction of the test frames is labeled. It is
 * deterministic and trains nothing, so one seed suffices.
 */
public final class PropagationStudy implements Study<PropagationStudy.Settings> {
    static final String IOU = "mean-iou";
    static final String CONFIDENCE = "mean-confidence";

    /** The strategy that selects the keyframes. */
    public enum KeyframeSelection {
        /** {@code suggest} in one round, without initial labels. */
        @ExternalName("suggested")
        SUGGESTED,
        /** {@code suggest} in two rounds: two thirds of the budget without labels, then the rest given those. */
        @ExternalName("two-rounds")
        TWO_ROUNDS,
        @ExternalName("even")
        EVEN
    }

    /** The method that fills the frames between keyframes. */
    public enum FillMethod {
        @ExternalName("flow")
        FLOW,
        @ExternalName("linear")
        LINEAR
    }

    /**
     * The settings of one trial.
     *
     * @param budgetPercent the percentage of the test frames that is labeled
     */
    public record Settings(
            @ExternalName("frames") KeyframeSelection keyframeSelection,
            @ExternalName("fill") FillMethod interpolation,
            @ExternalName("budget") double budgetPercent) {
        public Settings {
            Preconditions.checkRange("budget", budgetPercent, 0.01, 100);
        }
    }

    @Override
    public String getName() {
        return "fill-quality";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(KeyframeSelection.SUGGESTED, FillMethod.FLOW, 6);
    }

    @Override
    public void checkMetric(String metric) {
        if (!List.of(IOU, CONFIDENCE).contains(metric)) {
            throw new BadInputException(
                    NameLookup.formatUnknownNameMessage("metric", metric, List.of(IOU, CONFIDENCE)));
        }
    }

    @Override
    public List<Stage> listStages(Settings settings, Dataset dataset, Cache cache) {
        return List.of(new Stage(
                "flow",
                List.of(),
                dataset.test().stream().map(Sample::video).toList(),
                videos -> Parallel.forEach(videos.size(), i -> new FlowCache(videos.get(i), cache).precompute())));
    }

    @Override
    public TrialRunner<Settings> open(Dataset dataset, Cache cache) {
        return new PropagationRunner(dataset.test(), cache);
    }
}
