package org.fewclicks.nn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.flow.OpenCv;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.opencv.core.CvException;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.dnn.Dnn;
import org.opencv.dnn.Net;

/** Finds people with a YOLOX model (Ge et al. 2021) in ONNX form, whose first class is the person. Thread-safe. */
public final class YoloxDetector implements PersonDetector {
    /** The input sides of the published models: nano and tiny, then the larger ones. */
    public static final List<Integer> DEFAULT_INPUT_SIDES = List.of(416, 640);

    private static final int[] STRIDES = {8, 16, 32};
    private static final byte PADDING_VALUE = 114;
    private static final double NMS_IOU_THRESHOLD = 0.45;
    private static final long MAX_FILE_BYTES = 1L << 30;

    // An anchor's row holds x, y, log width, log height, and then these.
    private static final int OBJECTNESS_INDEX = 4;
    private static final int PERSON_CLASS_INDEX = 5;

    private final byte[] model;
    private final int side;
    private final CacheKey key;

    /** A {@link Net} is not thread-safe, so each call takes one from this pool. */
    private final Queue<Net> idleNetworks = new ConcurrentLinkedQueue<>();

    private YoloxDetector(byte[] model, CacheKey contentKey, int side) {
        key = CacheKey.of(YoloxDetector.class, contentKey, side);
        this.model = model;
        this.side = side;
    }

    /** Loads the model with the first of {@code sides} at which a blank frame gives an output of YOLOX's shape. */
    public static YoloxDetector load(Path file, List<Integer> sides) {
        byte[] model = readModelFile(file);
        String error = "";
        for (int side : sides) {
            YoloxDetector yolox = new YoloxDetector(model, CacheKey.ofFile(file), side);
            try {
                if (isUndecodedOutput(yolox.runModel(new Frame(new Size(0, 0), new byte[0])), side)) {
                    return yolox;
                }
                error = "its output is not YOLOX's, with a row for each cell at strides 8, 16 and 32, undecoded";
            } catch (CvException exception) {
                error = "OpenCV cannot run it as an ONNX model with an input of that side";
            }
        }
        throw new BadInputException(file, "not a YOLOX model for frames of side " + sides + ": " + error);
    }

    @Override
    public CacheKey getCacheKey() {
        return key;
    }

    /** The largest size with the aspect ratio of {@code video} that fits the model's input. */
    @Override
    public Size computeInputSize(Size video) {
        int maxSide = Math.max(video.width(), video.height());
        return new Size(Math.max(1, video.width() * side / maxSide), Math.max(1, video.height() * side / maxSide));
    }

    @Override
    public List<ScoredBox> detectPersons(Frame frame) {
        float[][] rows = runModel(frame);
        List<ScoredBox> candidates = new ArrayList<>();
        int anchor = 0;
        for (int stride : STRIDES) {
            int gridSide = side / stride;
            for (int cell = 0; cell < gridSide * gridSide; cell++) {
                float[] row = rows[anchor++];
                double score = (double) row[OBJECTNESS_INDEX] * row[PERSON_CLASS_INDEX];
                if (score >= MIN_SCORE) {
                    candidates.add(new ScoredBox(decodeBox(row, cell % gridSide, cell / gridSide, stride), score));
                }
            }
        }
        return PersonDetector.selectPersons(candidates, NMS_IOU_THRESHOLD, frame.size());
    }

    private static Box decodeBox(float[] row, int gridColumn, int gridRow, int stride) {
        double x = (gridColumn + (double) row[0]) * stride;
        double y = (gridRow + (double) row[1]) * stride;
        double halfWidth = Math.exp(row[2]) * stride / 2;
        double halfHeight = Math.exp(row[3]) * stride / 2;
        return new Box(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight);
    }

    /** One output row per anchor. The frame is placed at the top left of the input, as BGR values from 0 to 255. */
    private float[][] runModel(Frame frame) {
        byte[] padded = new byte[3 * side * side];
        Arrays.fill(padded, PADDING_VALUE);
        int width = 3 * frame.size().width();
        for (int y = 0; y < frame.size().height(); y++) {
            System.arraycopy(frame.bgr(), y * width, padded, 3 * y * side, width);
        }
        try (OpenCv cv = new OpenCv()) {
            Net net = Objects.requireNonNullElseGet(
                    idleNetworks.poll(), () -> Dnn.readNetFromONNX(cv.register(new MatOfByte(model))));
            net.setInput(cv.register(Dnn.blobFromImage(cv.toMat(new Size(side, side), CvType.CV_8UC3, padded))));
            Mat output = cv.register(net.forward());
            int length = output.size(output.dims() - 1);
            float[] values = OpenCv.toFloats(cv.register(output.reshape(1, new int[] {1, (int) output.total()})));
            idleNetworks.add(net);
            return IntStream.range(0, values.length / length)
                    .mapToObj(row -> Arrays.copyOfRange(values, row * length, (row + 1) * length))
                    .toArray(float[][]::new);
        }
    }

    /** In decoded output, the last anchor's x is near the right edge instead of near zero. */
    private static boolean isUndecodedOutput(float[][] rows, int side) {
        int anchorCount = Arrays.stream(STRIDES)
                .map(stride -> (side / stride) * (side / stride))
                .sum();
        return rows.length == anchorCount
                && rows[0].length > PERSON_CLASS_INDEX
                && rows[anchorCount - 1][0] < side / 4.0;
    }

    private static byte[] readModelFile(Path file) {
        try {
            if (!Files.isRegularFile(file)) {
                throw new BadInputException(file, Files.exists(file) ? "is not a regular file" : "no such file");
            }
            long byteCount = Files.size(file);
            if (byteCount == 0 || byteCount > MAX_FILE_BYTES) {
                throw new BadInputException(
                        file, "a model must have 1 to " + MAX_FILE_BYTES + " bytes, got " + byteCount);
            }
            return Files.readAllBytes(file);
        } catch (IOException exception) {
            throw new BadInputException(file, "cannot be read (" + exception + ")");
        }
    }
}
