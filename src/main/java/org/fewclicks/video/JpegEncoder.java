package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_BGR24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_make_q;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BILINEAR;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;

import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;

/** Encodes a frame as a JPEG image in memory, with FFmpeg, which is several times as fast as ImageIO. */
public final class JpegEncoder {
    /** From 2, the best, to 31. */
    private static final int QUANTIZER = 3;

    /** SIMD loops read this far beyond the end of their input. */
    private static final int PADDING_BYTES = 64;

    private JpegEncoder() {}

    public static byte[] encode(Frame frame) {
        Ffmpeg.initialize();
        int width = frame.size().width();
        int height = frame.size().height();
        AVCodec mjpeg = avcodec_find_encoder(AV_CODEC_ID_MJPEG);
        AVCodecContext codec = avcodec_alloc_context3(mjpeg);
        AVFrame yuv = av_frame_alloc();
        AVPacket packet = av_packet_alloc();
        try {
            checkStatus(av_frame_get_buffer(yuv.width(width).height(height).format(AV_PIX_FMT_YUVJ420P), 0));
            convertColors(frame, yuv);
            codec.width(width).height(height).pix_fmt(yuv.format()).time_base(av_make_q(1, 1));
            codec.qmin(QUANTIZER).qmax(QUANTIZER).thread_count(1);
            checkStatus(av_opt_set(codec.priv_data(), "huffman", "default", 0));
            checkStatus(avcodec_open2(codec, mjpeg, (PointerPointer<?>) null));
            checkStatus(avcodec_send_frame(codec, yuv));
            checkStatus(avcodec_receive_packet(codec, packet));
            byte[] bytes = new byte[packet.size()];
            packet.data().get(bytes);
            return bytes;
        } finally {
            av_packet_free(packet);
            av_frame_free(yuv);
            avcodec_free_context(codec);
        }
    }

    private static void convertColors(Frame frame, AVFrame yuv) {
        SwsContext converter = sws_getContext(
                yuv.width(),
                yuv.height(),
                AV_PIX_FMT_BGR24,
                yuv.width(),
                yuv.height(),
                yuv.format(),
                SWS_BILINEAR,
                null,
                null,
                (DoublePointer) null);
        try (BytePointer pixels = new BytePointer((long) frame.bgr().length + PADDING_BYTES);
                PointerPointer<BytePointer> planes = new PointerPointer<>(pixels, null, null, null);
                IntPointer strides = new IntPointer(3 * yuv.width(), 0, 0, 0)) {
            pixels.put(frame.bgr());
            checkStatus(sws_scale(converter, planes, strides, 0, yuv.height(), yuv.data(), yuv.linesize()));
        } finally {
            sws_freeContext(converter);
        }
    }

    private static void checkStatus(int status) {
        if (status < 0) {
            throw new IllegalStateException("cannot encode a JPEG image: " + Ffmpeg.getErrorMessage(status));
        }
    }
}
