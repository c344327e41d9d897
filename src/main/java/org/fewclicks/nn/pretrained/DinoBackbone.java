package org.fewclicks.nn.pretrained;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/** {@link PretrainedModel#DINOV2_SMALL}, on about {@link #PATCH_COUNT} patches per frame. */
public final class DinoBackbone implements Backbone {
    /** 16 by 12 for a 4:3 frame. A constant count gives every aspect ratio the same cost. */
    private static final int PATCH_COUNT = 192;

    /** The weights are pinned, so each instance serves the whole process, and its native memory never accumulates. */
    private static final Map<Precision, DinoBackbone> INSTANCES = new EnumMap<>(Precision.class);

    private final Precision precision;
    private final OnnxSession session;
    private final Tensor positionEmbeddings;
    private final Map<Size, Tensor> positionEmbeddingsByGrid = new ConcurrentHashMap<>();

    private DinoBackbone(Safetensors weights, Precision precision) {
        this.precision = precision;
        session = new OnnxSession(DinoGraph.createGraph(weights, precision).build());
        positionEmbeddings = DinoGraph.readPositionEmbeddings(weights);
    }

    /** Verifies the weights in {@code store}, which may download them, and loads them once per process. */
    public static DinoBackbone load(ModelStore store) {
        return load(store, Precision.INT8);
    }

    static synchronized DinoBackbone load(ModelStore store, Precision precision) {
        Path file = store.fetchWeights(PretrainedModel.DINOV2_SMALL);
        return INSTANCES.computeIfAbsent(precision, _ -> new DinoBackbone(Safetensors.read(file), precision));
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(DinoBackbone.class, PretrainedModel.DINOV2_SMALL.sha256(), precision);
    }

    @Override
    public int getPatchSide() {
        return DinoGraph.PATCH_SIDE;
    }

    /** Keeps the aspect ratio to within half a patch on each side. */
    @Override
    public Size computeInputSize(Size videoSize) {
        double scale = Math.sqrt((double) PATCH_COUNT / videoSize.area());
        return new Size(
                DinoGraph.PATCH_SIDE * Math.clamp(Math.round(scale * videoSize.width()), 1, PATCH_COUNT),
                DinoGraph.PATCH_SIDE * Math.clamp(Math.round(scale * videoSize.height()), 1, PATCH_COUNT));
    }

    @Override
    public TokenGrid computeTokens(Frame frame) {
        return TokenGrid.quantize(computeGridSize(frame), computeFloatTokens(frame));
    }

    /** The class token, then the patch tokens in row-major order, before quantization. */
    float[] computeFloatTokens(Frame frame) {
        Tensor positions = positionEmbeddingsByGrid.computeIfAbsent(
                computeGridSize(frame), grid -> DinoGraph.resizePositionEmbeddings(positionEmbeddings, grid));
        return session.run(DinoGraph.createInputs(frame, positions)).getFirst().values();
    }

    private static Size computeGridSize(Frame frame) {
        return new Size(
                frame.size().width() / DinoGraph.PATCH_SIDE, frame.size().height() / DinoGraph.PATCH_SIDE);
    }
}
