package org.fewclicks.nn;

import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.fewclicks.base.NativeLibrary;
import org.fewclicks.geometry.Size;

/**
 * One PyTorch pass on the calling thread, on a GPU if DJL finds one. Closing it frees all tensors that it created.
 * PyTorch's thread pool is disabled, because sums would depend on its size; callers run passes in parallel instead.
 */
final class TorchSession implements AutoCloseable {
    private static final int ALIGNMENT = 64;

    /** One buffer per thread backs all tensors: DJL's buffers would accumulate until the next garbage collection. */
    private static final ThreadLocal<ByteBuffer> BUFFER = ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(0));

    private static final NativeLibrary LIBRARY = new NativeLibrary("PyTorch", () -> {
        // Disables DJL's library downloads and telemetry.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        Engine.getEngine("PyTorch");
    });

    private final NDManager manager;

    TorchSession(boolean training) {
        LIBRARY.load();
        manager = Engine.getEngine("PyTorch").newBaseManager();
        if (JniUtils.getNumThreads() != 1) {
            JniUtils.setNumThreads(1);
        }
        JniUtils.setGradMode(training);
        BUFFER.get().clear();
    }

    NDArray createTensor(float[] values, long... shape) {
        ByteBuffer bytes = reserveBuffer(values.length * Float.BYTES);
        bytes.asFloatBuffer().put(values);
        return manager.create(bytes, new Shape(shape), DataType.FLOAT32);
    }

    /** A batch in channels-last layout, in which PyTorch convolves fastest. */
    NDArray createBatch(List<byte[]> frames, Size size) {
        ByteBuffer bytes = reserveBuffer(frames.size() * frames.get(0).length);
        frames.forEach(bytes::put);
        Shape shape = new Shape(frames.size(), size.height(), size.width(), frames.get(0).length / size.area());
        return manager.create(bytes.flip(), shape, DataType.INT8)
                .toType(DataType.FLOAT32, false)
                .muli(1 / InputTensor.QUANTIZATION_SCALE)
                .transpose(0, 3, 1, 2);
    }

    /** Calls the JNI layer directly, because DJL's gradient collector allows only one pass at a time per JVM. */
    float[] computeGradient(NDArray loss, NDArray variable) {
        JniUtils.backward((PtNDArray) loss, (PtNDArray) manager.ones(loss.getShape()), false, false);
        return variable.getGradient().toFloatArray();
    }

    @Override
    public void close() {
        manager.close();
    }

    /** A tensor references its slice, so a buffer that is too small can be replaced safely. */
    private static ByteBuffer reserveBuffer(int length) {
        int padded = (length / ALIGNMENT + 1) * ALIGNMENT;
        if (BUFFER.get().remaining() < padded) {
            BUFFER.set(ByteBuffer.allocateDirect(2 * (BUFFER.get().capacity() + padded))
                    .alignedSlice(ALIGNMENT));
        }
        ByteBuffer buffer = BUFFER.get();
        ByteBuffer slice = buffer.slice(buffer.position(), length).order(ByteOrder.nativeOrder());
        buffer.position(buffer.position() + padded);
        return slice;
    }
}
