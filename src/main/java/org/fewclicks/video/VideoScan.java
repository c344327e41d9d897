package org.fewclicks.video;

import java.util.Arrays;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.geometry.Size;

/** What only decoding tells of a video. */
record VideoScan(Size displaySize, Size storedSize, int frameCount) {
    static final Codec<VideoScan> CODEC = new Codec<>(
            (out, scan) -> out.put(Codecs.SIZE, scan.displaySize)
                    .put(Codecs.SIZE, scan.storedSize)
                    .putInt(scan.frameCount),
            in -> new VideoScan(in.get(Codecs.SIZE), in.get(Codecs.SIZE), in.getInt()));

    static final Codec<double[]> TIMESTAMPS_CODEC = new Codec<>(
            (out, values) -> out.putList(Arrays.stream(values).boxed().toList(), BinaryWriter::putDouble),
            in -> in.getList(BinaryReader::getDouble).stream()
                    .mapToDouble(Double::doubleValue)
                    .toArray());
}
