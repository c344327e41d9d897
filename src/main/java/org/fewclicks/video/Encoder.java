package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_BITEXACT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_GLOBAL_HEADER;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_format;
import static org.bytedeco.ffmpeg.global.avformat.av_interleaved_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_close;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_SMPTE170M;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_BGR24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.av_d2q;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_make_writable;
import static org.bytedeco.ffmpeg.global.avutil.av_inv_q;
import static org.bytedeco.ffmpeg.global.avutil.av_strdup;
import static org.bytedeco.ffmpeg.global.swscale.SWS_ACCURATE_RND;
import static org.bytedeco.ffmpeg.global.swscale.SWS_AREA;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BITEXACT;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;
import static org.bytedeco.ffmpeg.presets.avutil.AVERROR_EAGAIN;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.fewclicks.geometry.Size;
import org.jspecify.annotations.Nullable;

/** OpenH264 on one thread at a fixed quality, writing one MP4. */
final class Encoder implements AutoCloseable {
    /** With a higher value, skipped macroblocks appear as motion in the optical flow. */
    private static final int QUANTIZER = 13;

    private static final int KEYFRAME_INTERVAL = 100;

    private final Path outputFile;
    private final AVCodec h264 = avcodec_find_encoder_by_name("libopenh264");
    private final AVCodecContext codec = avcodec_alloc_context3(h264);
    private final AVFormatContext container = avformat_alloc_context();
    private final AVPacket packet = av_packet_alloc();
    private final AVFrame bgr = av_frame_alloc();
    private final AVFrame yuv = av_frame_alloc();
    private @Nullable SwsContext colorConverter;
    private long writtenFrameCount;

    /** @param outputFile the path that error messages name instead of the temporary file */
    Encoder(Path outputFile) {
        this.outputFile = outputFile;
    }

    void start(Path temporaryFile, Size size, double frameRate) {
        int width = size.width();
        int height = size.height();
        codec.width(width).height(height).pix_fmt(AV_PIX_FMT_YUV420P);
        codec.colorspace(AVCOL_SPC_SMPTE170M).color_range(AVCOL_RANGE_MPEG);
        codec.framerate(av_d2q(frameRate, 1 << 16)).time_base(av_inv_q(codec.framerate()));
        codec.qmin(QUANTIZER).qmax(QUANTIZER).gop_size(KEYFRAME_INTERVAL);
        codec.thread_count(1).flags(AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT);
        checkStatus(avcodec_open2(codec, h264, (PointerPointer<?>) null));

        checkStatus(av_frame_get_buffer(bgr.width(width).height(height).format(AV_PIX_FMT_BGR24), 0));
        checkStatus(av_frame_get_buffer(yuv.width(width).height(height).format(AV_PIX_FMT_YUV420P), 0));
        int flags = SWS_AREA | SWS_ACCURATE_RND | SWS_BITEXACT;
        colorConverter = sws_getContext(
                width, height, bgr.format(), width, height, yuv.format(), flags, null, null, (DoublePointer) null);
        startContainer(temporaryFile);
    }

    void add(Frame frame) {
        int rowBytes = 3 * bgr.width();
        long stride = bgr.linesize(0);
        BytePointer pixels = bgr.data(0);
        for (int y = 0; y < frame.size().height(); y++) {
            pixels.position(y * stride).put(frame.bgr(), y * rowBytes, rowBytes);
        }
        checkStatus(av_frame_make_writable(yuv));
        checkStatus(sws_scale(colorConverter, bgr.data(), bgr.linesize(), 0, bgr.height(), yuv.data(), yuv.linesize()));
        encode(yuv.pts(writtenFrameCount++));
    }

    void finish() {
        encode(null);
        checkStatus(av_write_trailer(container));
    }

    @Override
    public void close() {
        sws_freeContext(colorConverter);
        av_frame_free(yuv);
        av_frame_free(bgr);
        av_packet_free(packet);
        avcodec_free_context(codec);
        avio_close(container.pb());
        avformat_free_context(container);
    }

    private void startContainer(Path temporaryFile) {
        container.oformat(av_guess_format("mp4", null, null));
        AVStream stream = avformat_new_stream(container, null).time_base(codec.time_base());
        checkStatus(avcodec_parameters_from_context(stream.codecpar(), codec));
        try (BytePointer url = Ffmpeg.toUrl(temporaryFile)) {
            AVIOContext output = new AVIOContext(null);
            checkStatus(avio_open(output, url, AVIO_FLAG_WRITE));
            container.pb(output).url(av_strdup(url));
        }
        AVDictionary options = new AVDictionary(null);
        av_dict_set(options, "fflags", "+bitexact", 0);
        av_dict_set(options, "movflags", "+faststart", 0);
        int status = avformat_write_header(container, options);
        av_dict_free(options);
        checkStatus(status);
    }

    private void encode(@Nullable AVFrame frame) {
        checkStatus(avcodec_send_frame(codec, frame));
        int status;
        while ((status = avcodec_receive_packet(codec, packet)) != AVERROR_EAGAIN() && status != AVERROR_EOF) {
            checkStatus(status);
            av_packet_rescale_ts(
                    packet.duration(1), codec.time_base(), container.streams(0).time_base());
            checkStatus(av_interleaved_write_frame(container, packet));
        }
    }

    private void checkStatus(int status) {
        if (status < 0) {
            throw new UncheckedIOException(
                    "cannot write " + outputFile, new IOException(Ffmpeg.getErrorMessage(status)));
        }
    }
}
