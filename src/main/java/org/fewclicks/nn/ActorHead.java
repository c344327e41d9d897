package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Raster;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.pretrained.TokenGrid;

/**
 * A small convolutional network on a backbone's tokens, after CenterNet (Zhou et al. 2019). For each patch it predicts
 * a logit that an actor's center is near, and that actor's box.
 *
 * @param key the hash of everything that {@code parameters} depend on
 */
@SuppressWarnings("ArrayRecordComponent")
public record ActorHead(CacheKey key, float[] parameters) {
    /** The dilated layers give each patch a receptive field of 15 by 15 patches. */
    static final List<ConvLayer> LAYERS = List.of(
            new ConvLayer(TokenGrid.CHANNEL_COUNT, 96, 1, 1),
            new ConvLayer(1, 96, 1, 1),
            new ConvLayer(96, 64, 3, 1),
            new ConvLayer(64, 64, 3, 1, 2),
            new ConvLayer(64, 64, 3, 1, 4),
            new ConvLayer(64, CenterCoding.OUTPUT_COUNT, 1, 1));

    public static final int PARAMETER_COUNT =
            LAYERS.stream().mapToInt(ConvLayer::getParameterCount).sum();

    /** Bounds the memory of a pass. */
    private static final int MAX_BATCH_SIZE = 16;

    /**
     * The input for one frame.
     *
     * @param change for each patch, the mean cosine distance of its token to those of the adjacent samples
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Input(TokenGrid tokens, float[] change) {
        /** Returns the input for {@code index} among the consecutive samples {@code grids}. */
        public static Input of(List<TokenGrid> grids, int index) {
            TokenGrid grid = grids.get(index);
            List<TokenGrid> neighbors = IntStream.of(index - 1, index + 1)
                    .filter(other -> other >= 0 && other < grids.size())
                    .mapToObj(grids::get)
                    .toList();
            float[] change = new float[grid.size().area()];
            for (TokenGrid neighbor : neighbors) {
                for (int patch = 0; patch < change.length; patch++) {
                    change[patch] += computeCosineDistance(grid, neighbor, patch) / neighbors.size();
                }
            }
            return new Input(grid, change);
        }

        /** The window of {@code size} patches whose top left patch is ({@code x}, {@code y}). */
        public Input crop(int x, int y, Size size) {
            float[] croppedChange = new float[size.area()];
            for (int row = 0; row < size.height(); row++) {
                System.arraycopy(
                        change, (y + row) * tokens.size().width() + x, croppedChange, row * size.width(), size.width());
            }
            byte[] patchTokens =
                    new Raster(tokens.size(), TokenGrid.CHANNEL_COUNT, tokens.patchTokens()).crop(x, y, size);
            return new Input(new TokenGrid(size, patchTokens, tokens.classToken()), croppedChange);
        }

        private static float computeCosineDistance(TokenGrid first, TokenGrid second, int patch) {
            int product = 0;
            int firstSquares = 0;
            int secondSquares = 0;
            for (int i = patch * TokenGrid.CHANNEL_COUNT; i < (patch + 1) * TokenGrid.CHANNEL_COUNT; i++) {
                product += first.patchTokens()[i] * second.patchTokens()[i];
                firstSquares += first.patchTokens()[i] * first.patchTokens()[i];
                secondSquares += second.patchTokens()[i] * second.patchTokens()[i];
            }
            return (float) (1 - product / Math.sqrt(Math.max(1, (double) firstSquares * secondSquares)));
        }
    }

    /** Returns the actors on each of the consecutive samples {@code grids}, in fractions of the frame, best first. */
    public List<List<ScoredBox>> detectActors(List<TokenGrid> grids) {
        List<List<ScoredBox>> actors = new ArrayList<>();
        for (int from = 0; from < grids.size(); from += MAX_BATCH_SIZE) {
            List<Input> batch = IntStream.range(from, Math.min(grids.size(), from + MAX_BATCH_SIZE))
                    .mapToObj(index -> Input.of(grids, index))
                    .toList();
            try (TorchSession torch = new TorchSession(false)) {
                NDArray outputs = computeOutputs(
                        torch, torch.createTensor(parameters, parameters.length), batch, UnaryOperator.identity());
                for (int i = 0; i < batch.size(); i++) {
                    actors.add(CenterCoding.decodeBoxes(
                            outputs.get(i).toFloatArray(), grids.getFirst().size()));
                }
            }
        }
        return actors;
    }

    /**
     * Returns a tensor of shape [batch, {@link CenterCoding#OUTPUT_COUNT}, rows, columns].
     *
     * @param batch frames with equal grids
     * @param augmentation is applied to the tokens
     */
    static NDArray computeOutputs(
            TorchSession torch, NDArray parameters, List<Input> batch, UnaryOperator<NDArray> augmentation) {
        Size grid = batch.getFirst().tokens.size();
        NDArray tokens = torch.createBatch(
                batch.stream().map(input -> input.tokens.patchTokens()).toList(), grid);
        FloatArrayList changes = new FloatArrayList();
        batch.forEach(input -> changes.addElements(changes.size(), input.change));
        NDArray change = torch.createTensor(changes.toFloatArray(), batch.size(), 1, grid.height(), grid.width());
        NDList slices = ConvLayer.splitParameters(LAYERS, parameters);
        NDArray state = Activation.relu(ConvLayer.convolve(LAYERS, slices, 0, augmentation.apply(tokens))
                .add(ConvLayer.convolve(LAYERS, slices, 1, change)));
        state = Activation.relu(ConvLayer.convolve(LAYERS, slices, 2, state));
        state = state.add(Activation.relu(ConvLayer.convolve(LAYERS, slices, 3, state)));
        state = state.add(Activation.relu(ConvLayer.convolve(LAYERS, slices, 4, state)));
        return ConvLayer.convolve(LAYERS, slices, 5, state);
    }
}
