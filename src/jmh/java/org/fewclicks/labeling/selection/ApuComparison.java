package org.fewclicks.labeling.selection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.bench.Timing;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.TemporalProximity;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InputChannels;
import org.fewclicks.nn.InputTensor;
import org.fewclicks.nn.InstanceRegion;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.study.activelabeling.AnnotationOracle;
import org.openjdk.jmh.annotations.Measurement;

/**
 * Scores random videos with ten dropout passes, and selects 3% of their frames. The naive baseline runs the whole
 * network for each pass, and recomputes every frame's utility after each selection.
 */
public final class ApuComparison implements BaselineComparison {
    private static final Size SIZE = new Size(64, 48);
    private static final int CHANNELS = 8;
    private static final int FRAME_COUNT = 40;
    private static final double SIGMA = 8.0 / 3;
    private static final ApuSettings APU = ApuSettings.PUBLISHED;

    private final SegmentationModel network = SegmentationModel.createUntrained(new InputChannels(CHANNELS, 0), 1);
    private final List<InputTensor> inputs;
    private final LabeledFramePool labels;
    private final int count;
    private List<double[]> uncertainty = List.of();
    private List<FrameId> selectedFrames = List.of();

    public ApuComparison(int videoCount) {
        SplittableRandom random = new SplittableRandom(1);
        Supplier<byte[]> frameSupplier = () -> {
            byte[] pixels = new byte[SIZE.area() * CHANNELS];
            random.nextBytes(pixels);
            return pixels;
        };
        inputs = Stream.generate(() -> new InputTensor(
                        SIZE, Stream.generate(frameSupplier).limit(FRAME_COUNT).toList()))
                .limit(videoCount)
                .toList();
        AnnotationOracle.FrameGroundTruth truth =
                new AnnotationOracle.FrameGroundTruth(Collections.nCopies(FRAME_COUNT, List.<InstanceRegion>of()));
        labels =
                new AnnotationOracle(CacheKey.of(videoCount), Collections.nCopies(videoCount, truth)).createEmptyPool();
        count = labels.getTotalFrameCount() * 3 / 100;
    }

    @Override
    public String describeInput() {
        return labels.getTotalFrameCount() + " frames";
    }

    @Override
    public void runProduct() {
        uncertainty = inputs.stream()
                .map(input -> APU.createUncertaintyEstimator().scoreFrames(network, input))
                .toList();
        selectedFrames = new FrameSelector(AcquisitionFunction.APU, SelectionScope.GLOBAL, APU)
                .selectFrames(labels, count, SIGMA, estimator -> uncertainty, new SplittableRandom(1));
    }

    /** The baseline's dropout masks differ from the product's, so it selects with the product's scores. */
    @Override
    public Measurement runBaseline(BaselineRunner runner) {
        UncertaintyEstimator onePass = new UncertaintyEstimator.Dropout(1, APU.suppressionThreshold());
        List<FrameId> naive = new ArrayList<>();
        double seconds = Timing.measureWarmCpuSeconds(() -> {
            for (int pass = 0; pass < APU.passCount(); pass++) {
                inputs.forEach(input -> onePass.scoreFrames(network, input));
            }
            naive.clear();
            while (naive.size() < count) {
                naive.add(findBestFrame(naive));
            }
        });
        return Measurement.of(
                seconds,
                naive.equals(selectedFrames),
                "%d selected frames, identical: %b",
                count,
                naive.equals(selectedFrames));
    }

    private FrameId findBestFrame(List<FrameId> selected) {
        Map<Integer, List<FrameId>> selectedByVideo =
                selected.stream().collect(Collectors.groupingBy(FrameId::videoIndex));
        FrameId best = null;
        double maxUtility = Double.NEGATIVE_INFINITY;
        for (int videoIndex = 0; videoIndex < inputs.size(); videoIndex++) {
            for (int frame = 0; frame < FRAME_COUNT; frame++) {
                double proximity = 0;
                for (FrameId other : selectedByVideo.getOrDefault(videoIndex, List.of())) {
                    proximity = Math.max(proximity, TemporalProximity.computeGaussian(frame - other.frame(), SIGMA));
                }
                double utility =
                        APU.lambda() * uncertainty.get(videoIndex)[frame] + (1 - APU.lambda()) * (1 - proximity);
                if (proximity < 1 && utility > maxUtility) {
                    maxUtility = utility;
                    best = new FrameId(videoIndex, frame);
                }
            }
        }
        return best;
    }
}
