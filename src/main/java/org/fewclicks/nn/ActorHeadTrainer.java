package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.base.Progress;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.nn.pretrained.TokenGrid;

/** Trains an {@link ActorHead} with Muon, cross-entropy on the center map and an L1 loss on the boxes. */
public final class ActorHeadTrainer {
    private static final int BATCH_SIZE = 16;

    /** The probability that a token channel is zeroed in a whole frame. Tokens allow no geometric augmentation. */
    private static final double DROPOUT_RATE = 0.2;

    /** The initial center logit: most patches are background. */
    private static final float INITIAL_LOGIT = -3;

    /** The weight of the center map's loss, and of each box plane's. */
    private static final float[] PLANE_WEIGHTS = {0.5f, 2, 2, 1, 1};

    /**
     * One training frame.
     *
     * @param boxes in fractions of the frame, each with the score to predict; empty if it shows no actor
     */
    public record Example(ActorHead.Input input, List<ScoredBox> boxes) {
        /**
         * Windows that are {@code zoom} times smaller than the frame, so that a step costs the same at any zoom: one around
         * each box, and one anywhere.
         */
        public List<Example> cropWindows(int zoom, SplittableRandom random) {
            Size grid = input.tokens().size();
            Size size = new Size(grid.width() / zoom, grid.height() / zoom);
            return Stream.concat(
                            boxes.stream().map(target -> target.box().center()),
                            Stream.of(new Point(random.nextDouble(), random.nextDouble())))
                    .map(center -> {
                        int x = Math.clamp(
                                Math.round(center.x() * grid.width() - random.nextDouble(0.2, 0.8) * size.width()),
                                0,
                                grid.width() - size.width());
                        int y = Math.clamp(
                                Math.round(center.y() * grid.height() - random.nextDouble(0.2, 0.8) * size.height()),
                                0,
                                grid.height() - size.height());
                        double left = (double) x / grid.width();
                        double top = (double) y / grid.height();
                        return new Example(
                                input.crop(x, y, size),
                                boxes.stream()
                                        .map(target -> {
                                            Box box = target.box();
                                            return new ScoredBox(
                                                    new Box(
                                                                    box.x1() - left,
                                                                    box.y1() - top,
                                                                    box.x2() - left,
                                                                    box.y2() - top)
                                                            .scaled(zoom, zoom),
                                                    target.score());
                                        })
                                        .filter(target -> new Box(0, 0, 1, 1)
                                                .contains(target.box().center()))
                                        .toList());
                    })
                    .toList();
        }
    }

    private ActorHeadTrainer() {}

    /** Returns the parameters after {@code stepCount} steps on {@code examples}, which must not be empty. */
    public static float[] trainParameters(List<Example> examples, int stepCount, SplittableRandom random) {
        Map<Size, List<Example>> examplesByGrid = examples.stream()
                .collect(Collectors.groupingBy(example -> example.input.tokens().size()));
        float[] parameters = ConvLayer.initializeParameters(ActorHead.LAYERS, random);
        parameters[parameters.length - CenterCoding.OUTPUT_COUNT] = INITIAL_LOGIT;
        MuonAdamOptimizer optimizer = new MuonAdamOptimizer(ActorHead.LAYERS, parameters, stepCount);
        try (Progress progress = new Progress("Training the actor head", stepCount)) {
            for (int step = 0; step < stepCount; step++) {
                // A batch needs equal grids. Choosing the grid by a random example keeps all examples equally likely.
                Size grid = examples.get(random.nextInt(examples.size()))
                        .input
                        .tokens()
                        .size();
                List<Example> pool = Objects.requireNonNull(examplesByGrid.get(grid));
                List<Example> batch = random.ints(BATCH_SIZE, 0, pool.size())
                        .mapToObj(pool::get)
                        .toList();
                optimizer.step(computeGradient(parameters, batch, grid, random));
                progress.step();
            }
        }
        return parameters;
    }

    private static float[] computeGradient(
            float[] parameters, List<Example> batch, Size grid, SplittableRandom random) {
        int area = grid.area();
        int frameLength = CenterCoding.OUTPUT_COUNT * area;
        float[] targets = new float[BATCH_SIZE * frameLength];
        float[] centerWeights = new float[targets.length];
        float[] boxWeights = new float[targets.length];
        for (int i = 0; i < BATCH_SIZE; i++) {
            float[] planes = CenterCoding.encodeBoxes(batch.get(i).boxes, grid);
            System.arraycopy(planes, 0, targets, i * frameLength, frameLength);
            // Dividing by the total heat gives small and large actors equal weight.
            float normalizer = BATCH_SIZE * Math.max(1, VectorOps.computeL1Norm(planes, 0, area));
            for (int j = 0; j < frameLength; j++) {
                float weight = PLANE_WEIGHTS[j / area] / normalizer;
                centerWeights[i * frameLength + j] = j < area ? weight : 0;
                boxWeights[i * frameLength + j] = j < area ? 0 : weight * planes[j % area];
            }
        }
        float[] dropoutFactors = new float[BATCH_SIZE * TokenGrid.CHANNEL_COUNT];
        for (int i = 0; i < dropoutFactors.length; i++) {
            dropoutFactors[i] = random.nextDouble() < DROPOUT_RATE ? 0 : (float) (1 / (1 - DROPOUT_RATE));
        }
        try (TorchSession torch = new TorchSession(true)) {
            NDArray variable = torch.createTensor(parameters, parameters.length);
            variable.setRequiresGradient(true);
            NDArray outputs = ActorHead.computeOutputs(
                    torch,
                    variable,
                    batch.stream().map(Example::input).toList(),
                    tokens ->
                            tokens.muli(torch.createTensor(dropoutFactors, BATCH_SIZE, TokenGrid.CHANNEL_COUNT, 1, 1)));
            long[] shape = outputs.getShape().getShape();
            NDArray expected = torch.createTensor(targets, shape);
            NDArray centerLoss = Activation.softPlus(outputs)
                    .sub(outputs.mul(expected))
                    .mul(torch.createTensor(centerWeights, shape));
            NDArray boxLoss = outputs.sub(expected).abs().mul(torch.createTensor(boxWeights, shape));
            return torch.computeGradient(centerLoss.add(boxLoss).sum(), variable);
        }
    }
}
