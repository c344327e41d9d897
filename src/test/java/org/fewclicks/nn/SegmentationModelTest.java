package org.fewclicks.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDArray;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.FrameWeighting;
import org.junit.jupiter.api.Test;

class SegmentationModelTest {
    @Test
    void theMgwLossAndItsGradientMatchTheClosedForm() {
        // Two frames of one cell, both at p = 1/2. The first is labelled foreground; the second is pseudo-labelled
        // background, one σ away, so w = e^(−1/2) = 0.60653.
        // L1 = ln 2 + 1 − (2p + 1) / (p + 2) = 0.89315, and L2 = ln 2 + 1 − 1 / (p + 1) = 1.02648.
        // dL1 = p − 1 − p(1 − p) · 3 / (p + 2)² = −0.62, and dL2 = p + p(1 − p) / (p + 1)² = 0.61111.
        double[] weights = FrameWeighting.MGW.computeWeights(2, Set.of(0), 1);
        try (TorchSession torch = new TorchSession(true)) {
            NDArray logits = torch.createTensor(new float[2], 2, 1, 1);
            logits.setRequiresGradient(true);
            NDArray loss = BceDiceLoss.computeLoss(
                    logits,
                    torch.createTensor(new float[] {1, 0}, 2, 1, 1),
                    torch.createTensor(new float[] {(float) weights[0], (float) weights[1]}, 2, 1));

            assertThat(loss.getFloat()).isCloseTo((0.89315f + 0.60653f * 1.02648f) / 1.60653f, within(1e-4f));
            assertThat(torch.computeGradient(loss, logits))
                    .containsExactly(new float[] {-0.62f / 1.60653f, 0.60653f * 0.61111f / 1.60653f}, within(1e-4f));
        }
    }

    @Test
    void theGradientOutlivesAGarbageCollection() throws InterruptedException {
        try (TorchSession torch = new TorchSession(true)) {
            NDArray logits = torch.createTensor(new float[1], 1, 1, 1);
            logits.setRequiresGradient(true);
            NDArray loss = BceDiceLoss.computeLoss(
                    logits, torch.createTensor(new float[] {1}, 1, 1, 1), torch.createTensor(new float[] {1}, 1, 1));
            System.gc();
            // Native memory is freed by another thread.
            Thread.sleep(100);
            assertThat(torch.computeGradient(loss, logits)).containsExactly(new float[] {-0.62f}, within(1e-4f));
        }
    }

    @Test
    void sharedDropoutPassesEqualSeparateOnes() {
        InputTensor input = MovingSquareFixtures.createInput(0);
        UNet network = new UNet(MovingSquareFixtures.CHANNELS);
        float[] parameters = network.initializeParameters(new SplittableRandom(1));
        float[] dropoutFactors = UNet.sampleDropoutFactors(new SplittableRandom(2), 3);
        int cells = UNet.getOutputSize(input.size()).area();
        try (TorchSession torch = new TorchSession(false)) {
            UNet.ForwardPass forwardPass = network.startPass(
                    torch, torch.createTensor(parameters, parameters.length), List.of(input.getFrame(0)), input.size());
            NDArray features = forwardPass.computeFeatures();
            float[] shared =
                    forwardPass.computeDropoutLogits(features, dropoutFactors).toFloatArray();
            for (int pass = 0; pass < 3; pass++) {
                float[] row =
                        Arrays.copyOfRange(dropoutFactors, pass * UNet.FEATURE_COUNT, (pass + 1) * UNet.FEATURE_COUNT);
                float[] separate = forwardPass
                        .computeLogits(features.mul(torch.createTensor(row, 1, UNet.FEATURE_COUNT, 1, 1)))
                        .toFloatArray();
                assertThat(Arrays.copyOfRange(shared, pass * cells, (pass + 1) * cells))
                        .containsExactly(Arrays.copyOf(separate, cells), within(1e-4f));
            }
            assertThat(shared[0]).isNotEqualTo(shared[cells]);
        }
    }

    @Test
    void theGuidanceFollowsTheChannelThatExplainsTheMask() {
        // Channel 0 is the mask's pattern, columns of alternating sign. Channel 1 is flat.
        float[] pixels = new float[2 * 8 * 8];
        float[] mask = new float[8 * 8];
        for (int cell = 0; cell < mask.length; cell++) {
            mask[cell] = cell % 2;
            pixels[cell] = 2 * mask[cell] - 1;
            pixels[mask.length + cell] = 1;
        }
        try (TorchSession torch = new TorchSession(false)) {
            float[] guidance = MaskRefiner.computeGuidance(
                            torch.createTensor(pixels, 1, 2, 8, 8), torch.createTensor(mask, 1, 1, 8, 8))
                    .toFloatArray();

            // The covariance is 0.5 and the variance 1, so the slope is 0.5 / 1.02. The gain is 4.
            for (int cell = 0; cell < mask.length; cell++) {
                assertThat(guidance[cell]).isCloseTo(pixels[cell] * 2 / 1.02f, within(1e-5f));
                assertThat(guidance[mask.length + cell]).isZero();
            }
        }
    }

    @Test
    void closingASessionReleasesItsTensors() {
        NDArray sum;
        try (TorchSession torch = new TorchSession(false)) {
            sum = torch.createTensor(new float[] {1, 2}, 2).sum();
            assertThat(sum.getFloat()).isEqualTo(3);
        }
        assertThat(sum.isReleased()).isTrue();
    }

    @Test
    void muonOrthogonalizesUnequalSingularValues() {
        float[] result = MuonAdamOptimizer.orthogonalize(new float[] {10, 0, 0, 0, 0, -0.5f}, 2);

        assertThat(result).containsExactly(new float[] {1, 0, 0, 0, 0, -1}, within(0.33f));
    }

    @Test
    void augmentationTransformsTargetsAndPixelsIdentically() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 20; trial++) {
            Augmentation augmentation = Augmentation.sampleRandom(random);
            byte[] pixels = augmentation
                    .transformFrame(MovingSquareFixtures.createInput(trial).getFrame(0), MovingSquareFixtures.SIZE)
                    .pixels();
            float[] target = new float[2 * MovingSquareFixtures.SIZE.area()];
            augmentation.renderTargets(
                    List.of(InstanceRegion.of("a", MovingSquareFixtures.getBox(trial, 0), MovingSquareFixtures.SIZE)),
                    MovingSquareFixtures.SIZE,
                    target,
                    0);
            for (int cell = 0; cell < MovingSquareFixtures.SIZE.area(); cell++) {
                if (target[cell] > 0.99 || target[cell] == 0) {
                    assertThat(pixels[cell * InputPreprocessor.CHANNEL_COUNT] > 35)
                            .isEqualTo(target[cell] > 0);
                }
            }
        }
    }

    @Test
    void aHorizontalFlipNegatesTheHorizontalFlow() {
        Size size = new Size(4, 4);
        byte[] pixels = new byte[size.area() * InputPreprocessor.CHANNEL_COUNT];
        System.arraycopy(new byte[] {10, 20, 30}, 0, pixels, InputPreprocessor.FLOW_X_CHANNEL, 3);
        InputFrame frame = new InputFrame(pixels, new byte[0]);
        int offset = 3 * InputPreprocessor.CHANNEL_COUNT;

        assertThat(Arrays.copyOfRange(
                        new Augmentation(1, -1, 0, 1, false, 1, 1)
                                .transformFrame(frame, size)
                                .pixels(),
                        offset,
                        offset + 8))
                .containsExactly(0, 0, 0, -10, 20, 30, 0, 0);
        assertThat(Arrays.copyOfRange(
                        new Augmentation(1, -1, 0, 1, true, 1, 1)
                                .transformFrame(frame, size)
                                .pixels(),
                        offset,
                        offset + 8))
                .containsExactly(0, 0, 0, 10, -20, 30, 0, 0);
    }

    @Test
    void anAlignedAugmentationKeepsEachTokenOverItsPixels() {
        Size size = new Size(64, 48);
        Size grid = InputSize.toPatchGrid(size);
        int lastChannel = InputPreprocessor.CHANNEL_COUNT - 1;
        SplittableRandom random = new SplittableRandom(1);
        byte[] tokens = new byte[grid.area()];
        random.nextBytes(tokens);
        byte[] pixels = new byte[size.area() * InputPreprocessor.CHANNEL_COUNT];
        IntUnaryOperator toPatch = cell -> cell / size.width() / 4 * grid.width() + cell % size.width() / 4;
        for (int cell = 0; cell < size.area(); cell++) {
            pixels[cell * InputPreprocessor.CHANNEL_COUNT + lastChannel] = tokens[toPatch.applyAsInt(cell)];
        }
        Set<List<Byte>> distinctResults = new HashSet<>();

        for (int trial = 0; trial < 30; trial++) {
            InputFrame frame =
                    Augmentation.sampleAligned(random, grid).transformFrame(new InputFrame(pixels, tokens), size);
            distinctResults.add(ByteArrayList.wrap(frame.tokens()));
            for (int cell = 0; cell < size.area(); cell++) {
                assertThat(frame.pixels()[cell * InputPreprocessor.CHANNEL_COUNT + lastChannel])
                        .isEqualTo(frame.tokens()[toPatch.applyAsInt(cell)]);
            }
        }
        assertThat(distinctResults).hasSizeGreaterThan(5);
    }

    @Test
    void aMaskIsTheInterpolatedMapAboveTheThreshold() {
        SplittableRandom random = new SplittableRandom(3);
        float[] values = new float[20];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat();
        }
        Mask mask = new Heatmap(new Size(5, 4), values).toMask(0.5, new Size(37, 23));

        for (int y = 0; y < 23; y++) {
            for (int x = 0; x < 37; x++) {
                double sourceX = Math.max(0, Math.min(4, (x + 0.5) * 5 / 37 - 0.5));
                double sourceY = Math.max(0, Math.min(3, (y + 0.5) * 4 / 23 - 0.5));
                double value = 0;
                for (int row = 0; row < 4; row++) {
                    for (int column = 0; column < 5; column++) {
                        value += values[row * 5 + column]
                                * Math.max(0, 1 - Math.abs(sourceX - column))
                                * Math.max(0, 1 - Math.abs(sourceY - row));
                    }
                }
                assertThat(mask.contains(x, y)).as("(%d, %d)", x, y).isEqualTo(value > 0.5);
            }
        }
    }
}
