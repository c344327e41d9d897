package org.fewclicks.nn.pretrained;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.PersonDetector;
import org.fewclicks.nn.ScoredBox;
import org.fewclicks.video.Frame;

/** Detects the COCO classes with {@link PretrainedModel#DETR_RESNET_50}. Thread-safe. */
public final class DetrDetector implements PersonDetector, ObjectDetector {
    public static final int DEFAULT_INPUT_SIDE = 480;
    public static final int PERSON_CATEGORY_ID = 1;

    /** DETR separates overlapping people itself, so only near duplicates are suppressed. */
    private static final double NMS_IOU_THRESHOLD = 0.7;

    /**
     * The output of one object query.
     *
     * @param box in pixels; it may extend beyond the frame
     * @param probabilities indexed by COCO category id, 0 to 90; index 91 is "no object"
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Prediction(Box box, float[] probabilities) {}

    private final OnnxSession session;
    private final int inputSide;

    /** @param inputSide frames are scaled to the area of a square with this side, in pixels */
    public DetrDetector(ModelStore store, int inputSide) {
        this.inputSide = inputSide;
        session = new OnnxSession(
                DetrGraph.createGraph(Safetensors.read(store.fetchWeights(PretrainedModel.DETR_RESNET_50)))
                        .build());
    }

    /** Returns all 100 predictions for {@code frame}, which may have any size, in query order. */
    public List<Prediction> detectObjects(Frame frame) {
        List<Tensor> outputs = session.run(DetrGraph.createInputs(frame));
        return IntStream.range(0, DetrGraph.QUERY_COUNT)
                .mapToObj(query -> new Prediction(
                        decodeBox(outputs.get(1).getRow(query), frame.size()),
                        outputs.get(0).getRow(query)))
                .toList();
    }

    /** Each query under its most probable category other than "no object", unless that is very improbable. */
    @Override
    public List<DetectedObject> listObjects(Frame frame) {
        return detectObjects(frame).stream()
                .map(prediction -> {
                    float[] probabilities = prediction.probabilities();
                    int category = IntStream.range(0, probabilities.length - 1)
                            .boxed()
                            .max(Comparator.comparingDouble(id -> probabilities[id]))
                            .orElseThrow();
                    return new DetectedObject(prediction.box(), category, probabilities[category]);
                })
                .filter(object -> object.score() >= MIN_SCORE)
                .toList();
    }

    @Override
    public List<ScoredBox> detectPersons(Frame frame) {
        List<ScoredBox> candidates = detectObjects(frame).stream()
                .map(prediction -> new ScoredBox(prediction.box(), prediction.probabilities()[PERSON_CATEGORY_ID]))
                .toList();
        return PersonDetector.selectPersons(candidates, NMS_IOU_THRESHOLD, frame.size());
    }

    /** A constant area gives every aspect ratio the same cost. */
    @Override
    public Size computeInputSize(Size videoSize) {
        double scale = inputSide / Math.sqrt(videoSize.area());
        return new Size((int) Math.max(1, Math.round(scale * videoSize.width())), (int)
                Math.max(1, Math.round(scale * videoSize.height())));
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(DetrDetector.class, PretrainedModel.DETR_RESNET_50.sha256(), inputSide);
    }

    @Override
    public void close() {
        session.close();
    }

    private static Box decodeBox(float[] row, Size frameSize) {
        double halfWidth = row[2] / 2.0;
        double halfHeight = row[3] / 2.0;
        return new Box(row[0] - halfWidth, row[1] - halfHeight, row[0] + halfWidth, row[1] + halfHeight)
                .scaled(frameSize.width(), frameSize.height());
    }
}
