package org.fewclicks.nn.pretrained;

import java.io.IOException;
import java.util.List;
import java.util.stream.DoubleStream;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.bench.BenchmarkInputs;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.openjdk.jmh.annotations.Measurement;

/** Runs DETR on the middle frame of each video, from decoded pixels to predictions. The baseline is transformers. */
public final class DetrComparison implements BaselineComparison {
    private final ModelStore store =
            ModelStore.openCache(Cache.from(System.getenv()), System.getenv(), System.err::println);
    private final DetrDetector detector;
    private final List<Frame> frames;
    private List<DetrDetector.Prediction> predictions = List.of();

    public DetrComparison(List<Video> videos, int inputSide) {
        detector = new DetrDetector(store, inputSide);
        Size inputSize = detector.computeInputSize(videos.getFirst().size());
        frames = BenchmarkInputs.readMiddleFrames(videos, inputSize);
        // The first run allocates ONNX Runtime's buffers. The baseline excludes its first run too.
        detector.detectObjects(frames.getFirst());
    }

    @Override
    public String describeInput() {
        return frames.size() + " frames of " + frames.getFirst().size();
    }

    @Override
    public void runProduct() {
        predictions = frames.stream()
                .flatMap(frame -> detector.detectObjects(frame).stream())
                .toList();
    }

    @Override
    public Measurement runBaseline(BaselineRunner runner) throws IOException {
        TransformersRun baseline = TransformersRun.detectObjects(store, frames);
        List<DetrDetector.Prediction> expectedPredictions = baseline.toPredictions();
        double maxPixelDifference = 0;
        double maxProbabilityDifference = 0;
        for (int i = 0; i < predictions.size(); i++) {
            DetrDetector.Prediction actual = predictions.get(i);
            DetrDetector.Prediction expected = expectedPredictions.get(i);
            maxPixelDifference = Math.max(maxPixelDifference, computeMaxDifference(actual.box(), expected.box()));
            for (int category = 0; category < expected.probabilities().length; category++) {
                maxProbabilityDifference = Math.max(
                        maxProbabilityDifference,
                        Math.abs(actual.probabilities()[category] - expected.probabilities()[category]));
            }
        }
        return Measurement.of(
                baseline.cpuSeconds(),
                maxPixelDifference < 0.1 && maxProbabilityDifference < 1e-3,
                "boxes differ by at most %.4f pixels, and probabilities by %.6f",
                maxPixelDifference,
                maxProbabilityDifference);
    }

    private static double computeMaxDifference(Box first, Box second) {
        return DoubleStream.of(
                        first.x1() - second.x1(),
                        first.y1() - second.y1(),
                        first.x2() - second.x2(),
                        first.y2() - second.y2())
                .map(Math::abs)
                .max()
                .orElseThrow();
    }
}
