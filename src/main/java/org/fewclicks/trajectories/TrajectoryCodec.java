package org.fewclicks.trajectories;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;

/**
 * The lossless cache format of trajectories. Descriptors are six sevenths of the bytes, and Huffman coding saves about
 * 30% of them.
 */
final class TrajectoryCodec {
    static final Codec<List<Trajectory>> CODEC = new Codec<>(TrajectoryCodec::write, TrajectoryCodec::read);

    /** Trajectories per compressed block, which bounds the temporary buffers. */
    private static final int BLOCK_SIZE = 1024;

    private TrajectoryCodec() {}

    private static void write(BinaryWriter out, List<Trajectory> trajectories) {
        out.putInt(trajectories.size());
        for (int from = 0; from < trajectories.size(); from += BLOCK_SIZE) {
            List<Trajectory> block = trajectories.subList(from, Math.min(trajectories.size(), from + BLOCK_SIZE));
            ByteArrayOutputStream descriptors = new ByteArrayOutputStream();
            block.forEach(trajectory -> descriptors.writeBytes(trajectory.descriptors()));
            out.put(Codecs.HUFFMAN_BYTES, descriptors.toByteArray());
            block.forEach(trajectory -> out.putInt(trajectory.start())
                    .putInt(Float.floatToRawIntBits(trajectory.contrast()))
                    .putFloats(trajectory.path()));
        }
    }

    private static List<Trajectory> read(BinaryReader in) {
        int count = in.getInt();
        List<Trajectory> trajectories = new ArrayList<>();
        while (trajectories.size() < count) {
            int blockSize = Math.min(BLOCK_SIZE, count - trajectories.size());
            ByteBuffer descriptors = ByteBuffer.wrap(in.get(Codecs.HUFFMAN_BYTES));
            for (int i = 0; i < blockSize; i++) {
                byte[] values = new byte[descriptors.capacity() / blockSize];
                descriptors.get(values);
                trajectories.add(
                        new Trajectory(in.getInt(), Float.intBitsToFloat(in.getInt()), in.getFloats(), values));
            }
        }
        return List.copyOf(trajectories);
    }
}
