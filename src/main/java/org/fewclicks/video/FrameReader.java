package org.fewclicks.video;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.fewclicks.geometry.Size;

/** The frames of a video, from its file or from memory. */
@FunctionalInterface
public interface FrameReader {
    /** Passes each selected frame, scaled to {@code targetSize}, and its index to {@code consumer}, which must not modify it. */
    void read(Size targetSize, IntPredicate isSelected, ObjIntConsumer<Frame> consumer);

    /** Decodes {@code video} on each call. */
    static FrameReader of(Video video) {
        return (targetSize, isSelected, consumer) -> video.read(targetSize, isSelected, video.frameCount(), consumer);
    }

    static FrameReader of(List<Frame> frames) {
        return (targetSize, isSelected, consumer) -> {
            for (int index = 0; index < frames.size(); index++) {
                if (isSelected.test(index)) {
                    consumer.accept(AreaResampler.resize(frames.get(index), targetSize), index);
                }
            }
        };
    }
}
