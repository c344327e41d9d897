package org.fewclicks.nn.pretrained;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.bench.BenchmarkMain;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/**
 * The output of a peer script in {@code src/jmh/peers}, under the {@code python3} on the {@code PATH}.
 *
 * @param rows of all frames, concatenated
 */
record TransformersRun(double cpuSeconds, List<double[]> rows) {
    private static final int COORDINATE_COUNT = 4;

    /** Runs DETR on {@code frames}, which all have one size. A row is one query. */
    static TransformersRun detectObjects(ModelStore store, List<Frame> frames) throws IOException {
        return runScript("detr.py", store.fetchWeights(PretrainedModel.DETR_RESNET_50), frames);
    }

    /** Runs DINOv2 on {@code frames}, which all have one size. A row is one token. */
    static TransformersRun computeTokens(ModelStore store, List<Frame> frames) throws IOException {
        return runScript("dino.py", store.fetchWeights(PretrainedModel.DINOV2_SMALL), frames);
    }

    /** The rows of {@link #detectObjects}. */
    List<DetrDetector.Prediction> toPredictions() {
        return rows.stream().map(TransformersRun::toPrediction).toList();
    }

    private static TransformersRun runScript(String script, Path weightsFile, List<Frame> frames) throws IOException {
        Path framesFile = BenchmarkMain.createTemporaryDirectory().resolve("frames.bgr");
        try (OutputStream out = Files.newOutputStream(framesFile)) {
            for (Frame frame : frames) {
                out.write(frame.bgr());
            }
        }
        Size size = frames.getFirst().size();
        List<String> lines = BaselineRunner.readOutputLines(
                "python3", "src/jmh/peers/" + script, weightsFile, framesFile, size.width(), size.height());
        return new TransformersRun(
                Double.parseDouble(lines.getFirst()),
                lines.stream()
                        .skip(1)
                        .map(line -> Stream.of(line.split(","))
                                .mapToDouble(Double::parseDouble)
                                .toArray())
                        .toList());
    }

    private static DetrDetector.Prediction toPrediction(double[] values) {
        float[] probabilities = new float[values.length - COORDINATE_COUNT];
        for (int i = 0; i < probabilities.length; i++) {
            probabilities[i] = (float) values[COORDINATE_COUNT + i];
        }
        return new DetrDetector.Prediction(new Box(values[0], values[1], values[2], values[3]), probabilities);
    }
}
