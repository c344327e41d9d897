package org.fewclicks.nn.pretrained;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.bench.BenchmarkInputs;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.openjdk.jmh.annotations.Measurement;

/** Runs DINOv2 in integers on single frames, from decoded pixels to tokens. The baseline is transformers in floats. */
public final class DinoComparison implements BaselineComparison {
    private final ModelStore store =
            ModelStore.openCache(Cache.from(System.getenv()), System.getenv(), System.err::println);
    private final DinoBackbone backbone = DinoBackbone.load(store);
    private final List<Frame> frames;
    private List<float[]> tokensByFrame = List.of();

    /** Takes the middle frame of each of {@code videos}. */
    public DinoComparison(List<Video> videos) {
        Size inputSize = backbone.computeInputSize(videos.getFirst().size());
        frames = BenchmarkInputs.readMiddleFrames(videos, inputSize);
        // The first run allocates ONNX Runtime's buffers. The baseline excludes its first run too.
        backbone.computeFloatTokens(frames.getFirst());
    }

    @Override
    public String describeInput() {
        return frames.size() + " frames of " + frames.getFirst().size();
    }

    @Override
    public void runProduct() {
        tokensByFrame = frames.stream().map(backbone::computeFloatTokens).toList();
    }

    @Override
    public Measurement runBaseline(BaselineRunner runner) throws IOException {
        TransformersRun baseline = TransformersRun.computeTokens(store, frames);
        double[] expected =
                baseline.rows().stream().flatMapToDouble(Arrays::stream).toArray();
        FloatArrayList actual = new FloatArrayList();
        tokensByFrame.forEach(tokens -> actual.addElements(actual.size(), tokens));
        double cosine = TokenSimilarity.computeCosine(actual.toFloatArray(), expected);
        return Measurement.of(
                baseline.cpuSeconds(),
                cosine > TokenSimilarity.MIN_INT8_COSINE,
                "the tokens' cosine similarity is %.4f",
                cosine);
    }
}
