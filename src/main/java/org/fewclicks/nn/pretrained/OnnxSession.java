package org.fewclicks.nn.pretrained;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.base.NativeLibrary;

/**
 * A model on ONNX Runtime's CPU provider. Thread-safe. Each run uses only the calling thread, and callers parallelize
 * over frames: the weights are shared, and results do not depend on the thread count.
 */
final class OnnxSession implements AutoCloseable {
    private static final NativeLibrary RUNTIME = new NativeLibrary("ONNX Runtime", OnnxSession::initializeRuntime);

    private final OrtSession session;

    OnnxSession(byte[] model) {
        RUNTIME.load();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            session = OrtEnvironment.getEnvironment().createSession(model, options);
        } catch (OrtException exception) {
            throw new IllegalStateException("ONNX Runtime cannot load the graph", exception);
        }
    }

    /** Returns the graph's outputs, in the order of their declaration. */
    List<Tensor> run(Map<String, Tensor> inputs) {
        Map<String, OnnxTensor> nativeInputs = new HashMap<>();
        try {
            for (Map.Entry<String, Tensor> input : inputs.entrySet()) {
                Tensor tensor = input.getValue();
                nativeInputs.put(
                        input.getKey(),
                        OnnxTensor.createTensor(
                                OrtEnvironment.getEnvironment(),
                                FloatBuffer.wrap(tensor.values()),
                                tensor.getLongShape()));
            }
            try (OrtSession.Result result = session.run(nativeInputs)) {
                List<Tensor> outputs = new ArrayList<>();
                result.forEach(output -> outputs.add(copyTensor((OnnxTensor) output.getValue())));
                return outputs;
            }
        } catch (OrtException exception) {
            throw new IllegalStateException("ONNX Runtime cannot run the graph", exception);
        } finally {
            OnnxValue.close(nativeInputs);
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException exception) {
            throw new IllegalStateException("ONNX Runtime cannot close the session", exception);
        }
    }

    private static Tensor copyTensor(OnnxTensor tensor) {
        FloatBuffer buffer = tensor.getFloatBuffer();
        float[] values = new float[buffer.remaining()];
        buffer.get(values);
        return new Tensor(
                values,
                Arrays.stream(tensor.getInfo().getShape())
                        .mapToInt(Math::toIntExact)
                        .toArray());
    }

    private static void initializeRuntime() {
        try {
            // Of this version, only the Windows build has telemetry.
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR)
                    .setTelemetry(false);
        } catch (OrtException exception) {
            throw new IllegalStateException("cannot disable telemetry", exception);
        }
    }
}
