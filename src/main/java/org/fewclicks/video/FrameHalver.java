package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.PixelOps;

/** Halves large 8-bit 4:2:0 frames by averaging 2 by 2 pixels, which costs a fraction of swscale's general filter. */
final class FrameHalver implements AutoCloseable {
    /** Smaller frames are scaled quickly enough as they are. */
    private static final int MIN_AREA = 640 * 480;

    private static final int PLANE_COUNT = 3;

    /** The output of each successive halving. */
    private final List<AVFrame> halves = new ArrayList<>();

    /**
     * Returns {@code frame}, or only its pixels after halving them as often as leaves at least {@code minSize}. The next
     * call overwrites those.
     */
    AVFrame reduceFrame(AVFrame frame, Size minSize) {
        AVFrame current = frame;
        for (int level = 0; canHalve(current, minSize); level++) {
            AVFrame half = allocateHalf(level, current);
            for (int plane = 0; plane < PLANE_COUNT; plane++) {
                int shift = plane == 0 ? 0 : 1;
                Size size = new Size(half.width() >> shift, half.height() >> shift);
                halvePlane(
                        getPlane(current, plane, new Size(2 * size.width(), 2 * size.height())),
                        current.linesize(plane),
                        getPlane(half, plane, size),
                        half.linesize(plane),
                        size);
            }
            current = half;
        }
        return current;
    }

    @Override
    public void close() {
        halves.forEach(half -> av_frame_free(half));
    }

    /** @param size of {@code target} */
    static void halvePlane(
            MemorySegment source, long sourceStride, MemorySegment target, long targetStride, Size size) {
        for (int y = 0; y < size.height(); y++) {
            long upperOffset = 2 * sourceStride * y;
            PixelOps.halveRows(source, upperOffset, upperOffset + sourceStride, target, y * targetStride, size.width());
        }
    }

    private static boolean canHalve(AVFrame frame, Size minSize) {
        int width = frame.width();
        int height = frame.height();
        return (frame.format() == AV_PIX_FMT_YUV420P || frame.format() == AV_PIX_FMT_YUVJ420P)
                && frame.linesize(0) > 0
                && width * height > MIN_AREA
                && width % 4 == 0
                && height % 4 == 0
                && width / 2 >= minSize.width()
                && height / 2 >= minSize.height();
    }

    private AVFrame allocateHalf(int level, AVFrame frame) {
        if (level == halves.size()) {
            halves.add(av_frame_alloc());
        }
        AVFrame half = halves.get(level);
        if (half.width() != frame.width() / 2
                || half.height() != frame.height() / 2
                || half.format() != frame.format()) {
            av_frame_unref(half);
            half.width(frame.width() / 2).height(frame.height() / 2).format(frame.format());
            if (av_frame_get_buffer(half, 0) < 0) {
                throw new OutOfMemoryError("cannot allocate a frame of " + half.width() + "x" + half.height());
            }
        }
        return half;
    }

    private static MemorySegment getPlane(AVFrame frame, int plane, Size size) {
        return MemorySegment.ofBuffer(frame.data(plane)
                .capacity((long) frame.linesize(plane) * (size.height() - 1) + size.width())
                .asByteBuffer());
    }
}
