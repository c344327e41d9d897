package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import java.util.List;

/**
 * Updates the parameters: hidden convolutions by Muon (Jordan et al. 2024), which makes each layer's momentum
 * orthogonal, and the rest by Adam. It needs about a third of the steps of Adam alone.
 */
final class MuonAdamOptimizer {
    private static final double MUON_RATE = 0.04;
    private static final double ADAM_RATE = 0.003;
    private static final double WEIGHT_DECAY = 0.1;
    private static final float MOMENTUM = 0.9f;
    private static final float SECOND_MOMENT_DECAY = 0.99f;
    private static final float EPSILON = 1e-8f;

    /**
     * The learning rate rises linearly for this many steps, and decays to 0 over the last {@link #COOLDOWN_FRACTION}.
     */
    private static final double WARMUP_STEPS = 20;

    private static final double COOLDOWN_FRACTION = 0.7;

    /** Newton–Schulz iterations, and the coefficients of their polynomial. */
    private static final int NEWTON_SCHULZ_ITERATIONS = 4;

    private static final float[] QUINTIC = {3.4445f, -4.775f, 2.0315f};

    private final List<ConvLayer> layers;
    private final float[] parameters;
    private final float[] momentum;
    private final float[] secondMoments;
    private final int stepCount;
    private int completedStepCount;

    /** Updates {@code parameters} in place; {@code stepCount} is the length of the learning rate schedule. */
    MuonAdamOptimizer(List<ConvLayer> layers, float[] parameters, int stepCount) {
        this.layers = layers;
        this.parameters = parameters;
        this.stepCount = stepCount;
        momentum = new float[parameters.length];
        secondMoments = new float[parameters.length];
    }

    void step(float[] gradient) {
        completedStepCount++;
        double rateFactor = Math.min(
                1,
                Math.min(
                        completedStepCount / WARMUP_STEPS,
                        (stepCount + 1 - completedStepCount) / (COOLDOWN_FRACTION * stepCount)));
        int offset = 0;
        for (ConvLayer layer : layers) {
            if (layer.usesMuon()) {
                applyMuon(gradient, offset, layer, (float) (MUON_RATE * rateFactor));
            }
            applyAdam(
                    gradient,
                    layer.usesMuon() ? offset + layer.getWeightCount() : offset,
                    offset + layer.getParameterCount(),
                    ADAM_RATE * rateFactor);
            offset += layer.getParameterCount();
        }
    }

    private void applyMuon(float[] gradient, int from, ConvLayer layer, float rate) {
        float[] nesterovGradient = new float[layer.getWeightCount()];
        for (int i = 0; i < nesterovGradient.length; i++) {
            momentum[from + i] = MOMENTUM * momentum[from + i] + gradient[from + i];
            nesterovGradient[i] = MOMENTUM * momentum[from + i] + gradient[from + i];
        }
        float[] direction = orthogonalize(nesterovGradient, layer.outputChannels());
        float decayFactor = (float) (1 - rate * WEIGHT_DECAY);
        for (int i = 0; i < direction.length; i++) {
            parameters[from + i] = decayFactor * parameters[from + i] - rate * direction[i];
        }
    }

    private void applyAdam(float[] gradient, int from, int to, double rate) {
        float correctedRate = (float) (rate
                * Math.sqrt(1 - Math.pow(SECOND_MOMENT_DECAY, completedStepCount))
                / (1 - Math.pow(MOMENTUM, completedStepCount)));
        for (int i = from; i < to; i++) {
            momentum[i] += (1 - MOMENTUM) * (gradient[i] - momentum[i]);
            secondMoments[i] += (1 - SECOND_MOMENT_DECAY) * (gradient[i] * gradient[i] - secondMoments[i]);
            parameters[i] -= correctedRate * momentum[i] / ((float) Math.sqrt(secondMoments[i]) + EPSILON);
        }
    }

    /** Moves the singular values of {@code matrix} toward 1. It has few rows, so the iterations use its Gram matrix. */
    static float[] orthogonalize(float[] matrix, int rowCount) {
        try (TorchSession torch = new TorchSession(false)) {
            NDArray x = torch.createTensor(matrix, rowCount, matrix.length / rowCount);
            x = x.div(x.norm().addi(EPSILON));
            NDArray gram = x.matMul(x.transpose());
            NDArray constant = x.getManager().eye(rowCount).muli(QUINTIC[0]);
            NDArray factor = evaluateQuintic(gram, constant);
            NDArray product = factor;
            for (int i = 1; i < NEWTON_SCHULZ_ITERATIONS; i++) {
                gram = factor.matMul(gram).matMul(factor);
                factor = evaluateQuintic(gram, constant);
                product = factor.matMul(product);
            }
            return product.matMul(x).toFloatArray();
        }
    }

    private static NDArray evaluateQuintic(NDArray gram, NDArray constant) {
        return gram.matMul(gram).muli(QUINTIC[2]).addi(gram.mul(QUINTIC[1])).addi(constant);
    }
}
