package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_BGR24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.swscale.SWS_ACCURATE_RND;
import static org.bytedeco.ffmpeg.global.swscale.SWS_AREA;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BITEXACT;
import static org.bytedeco.ffmpeg.global.swscale.SWS_FULL_CHR_H_INT;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;
import static org.bytedeco.ffmpeg.global.swscale.sws_setColorspaceDetails;

import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.fewclicks.geometry.Size;
import org.jspecify.annotations.Nullable;

/** Converts decoded frames to upright BGR frames of a target size, by area averaging, bit-exact on every CPU. */
final class Scaler implements AutoCloseable {
    private static final int FLAGS = SWS_AREA | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT;
    private static final int FIXED_POINT_ONE = 1 << 16;

    /** Any of these can change in the middle of a video. */
    private record Conversion(Size sourceSize, int pixelFormat, int colorSpace, boolean fullRange, Size targetSize) {}

    private final FrameHalver halver = new FrameHalver();
    private final AVFrame scaledFrame = av_frame_alloc();
    private @Nullable Conversion currentConversion;
    private @Nullable SwsContext context;

    Frame scale(AVFrame frame, Size targetSize) {
        Orientation orientation = Orientation.of(frame);
        Size size = orientation.apply(targetSize);
        AVFrame reduced = halver.reduceFrame(frame, size);
        prepare(new Conversion(
                new Size(reduced.width(), reduced.height()),
                frame.format(),
                frame.colorspace(),
                frame.color_range() == AVCOL_RANGE_JPEG,
                size));
        sws_scale(
                context,
                reduced.data(),
                reduced.linesize(),
                0,
                reduced.height(),
                scaledFrame.data(),
                scaledFrame.linesize());

        int rowBytes = 3 * size.width();
        long stride = scaledFrame.linesize(0);
        byte[] bgr = new byte[rowBytes * size.height()];
        BytePointer pixels = scaledFrame.data(0);
        for (int y = 0; y < size.height(); y++) {
            pixels.position(y * stride).get(bgr, y * rowBytes, rowBytes);
        }
        return orientation.apply(new Frame(size, bgr));
    }

    @Override
    public void close() {
        sws_freeContext(context);
        av_frame_free(scaledFrame);
        halver.close();
    }

    private void prepare(Conversion conversion) {
        if (conversion.equals(currentConversion)) {
            return;
        }
        Size sourceSize = conversion.sourceSize();
        Size targetSize = conversion.targetSize();
        sws_freeContext(context);
        context = sws_getContext(
                sourceSize.width(),
                sourceSize.height(),
                conversion.pixelFormat(),
                targetSize.width(),
                targetSize.height(),
                AV_PIX_FMT_BGR24,
                FLAGS,
                null,
                null,
                (DoublePointer) null);
        av_frame_unref(scaledFrame);
        scaledFrame.width(targetSize.width()).height(targetSize.height()).format(AV_PIX_FMT_BGR24);
        if (context == null || av_frame_get_buffer(scaledFrame, 0) < 0) {
            throw new IllegalStateException("swscale does not support " + conversion);
        }
        IntPointer coefficients = sws_getCoefficients(conversion.colorSpace());
        sws_setColorspaceDetails(
                context,
                coefficients,
                conversion.fullRange() ? 1 : 0,
                coefficients,
                1,
                0,
                FIXED_POINT_ONE,
                FIXED_POINT_ONE);
        currentConversion = conversion;
    }
}
