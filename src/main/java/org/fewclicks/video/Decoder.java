package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_BITEXACT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avformat.av_find_best_stream;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_frame_rate;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_sample_aspect_ratio;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_move_ref;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;
import static org.bytedeco.ffmpeg.presets.avutil.AVERROR_EAGAIN;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.geometry.Size;

/** Decodes the frames of one file in presentation order, numbered as its {@link FrameTiming} says. */
final class Decoder implements AutoCloseable {
    /** The allowed demuxers. Playlists and scripts are excluded, so a file cannot make FFmpeg open another. */
    enum Kind {
        VIDEO("a video", "mov,matroska,avi,mpeg,mpegts,flv,asf,ogg,mxf,dv,gif,h264,hevc,mpegvideo,m4v"),
        IMAGE("an image", "image2,jpeg_pipe,png_pipe,bmp_pipe,webp_pipe,tiff_pipe,ppm_pipe,pgm_pipe");

        private final String description;
        private final String demuxers;

        Kind(String noun, String demuxers) {
            this.description = noun;
            this.demuxers = demuxers;
        }
    }

    /** Twice the pixels of 8K. */
    private static final long MAX_PIXELS = 8192L * 8192;

    /** For smaller frames, thread synchronization costs more than it saves. */
    private static final int MIN_PIXELS_FOR_THREADING = 640 * 480;

    private static final int MAX_THREADS = 8;

    /** A larger timestamp gap, in frames, indicates a damaged file rather than dropped frames. */
    private static final int MAX_GAP_FRAMES = 10_000;

    /** A smaller deviation from square pixels is a rounding error of the encoder, such as 4096:4083. */
    private static final double MIN_ASPECT_DEVIATION = 0.01;

    private static final double MAX_SAMPLE_ASPECT_RATIO = 8;

    /** Formats that do not declare the length of a frame, so that only decoding reveals an incomplete last one. */
    private static final Set<String> STREAM_FORMATS = Set.of("mpeg", "mpegts", "h264", "hevc", "mpegvideo", "m4v");

    /** The last frame in decoding order is at most this many frames before the last in presentation order. */
    private static final int MAX_REORDER_DEPTH = 16;

    private final Path file;
    private final FrameTiming timing;
    private final AVFormatContext container = new AVFormatContext(null);
    private final AVCodecContext codec = avcodec_alloc_context3(null);
    private final AVPacket packet = av_packet_alloc();
    private final AVFrame frame = av_frame_alloc();
    private final AVFrame previousFrame = av_frame_alloc();
    private Consumer<AVPacket> packetListener = _ -> {};
    private int streamIndex;
    private int decodedFrameCount;
    private int lastConcealedFrameIndex = -1;

    /** The number of frames between the current frame and the frame at the timestamp of {@link #frame}. */
    private long gapFrames;

    private long frameIndex = -1;

    static Decoder open(Path file, Kind kind) {
        return open(file, kind, FrameTiming.SEQUENTIAL);
    }

    static Decoder open(Path file, Kind kind, FrameTiming timing) {
        return open(file, kind, timing, Parallel.getAvailableThreadCount());
    }

    /** @param threadCount the most threads that may decode large frames */
    static Decoder open(Path file, Kind kind, FrameTiming timing, int threadCount) {
        Ffmpeg.initialize();
        return new Decoder(file, kind, timing, threadCount);
    }

    private Decoder(Path file, Kind kind, FrameTiming timing, int threadCount) {
        this.file = file;
        this.timing = timing;
        try {
            openContainer(kind);
            openCodec(kind, threadCount);
        } catch (RuntimeException exception) {
            close();
            throw exception;
        }
    }

    /** Advances to the next frame, if there is one. */
    boolean decodeNextFrame() {
        frameIndex++;
        if (gapFrames > 0) {
            gapFrames--;
            return true;
        }
        if (timing == FrameTiming.SEQUENTIAL) {
            return decodePicture();
        }
        av_frame_unref(previousFrame);
        av_frame_move_ref(previousFrame, frame);
        if (!decodePicture()) {
            return false;
        }
        gapFrames = countGapFrames();
        return true;
    }

    /** A picture without a timestamp, or with one that is not later than the last, is the next frame. */
    private long countGapFrames() {
        if (frame.best_effort_timestamp() == AV_NOPTS_VALUE) {
            return 0;
        }
        double startSeconds =
                container.start_time() == AV_NOPTS_VALUE ? 0 : (double) container.start_time() / AV_TIME_BASE;
        double seconds = frame.best_effort_timestamp() * av_q2d(getStream().time_base()) - startSeconds;
        long gap = Math.round(seconds * av_q2d(av_guess_frame_rate(container, getStream(), null))) - frameIndex;
        if (gap > MAX_GAP_FRAMES) {
            throw new BadInputException(
                    file,
                    "its timestamps skip " + gap + " frames at frame " + frameIndex + "; the limit is "
                            + MAX_GAP_FRAMES);
        }
        return Math.max(0, gap);
    }

    /** The presentation time of the current picture, or NaN if it has none. */
    double getTimestampSeconds() {
        return frame.best_effort_timestamp() == AV_NOPTS_VALUE
                ? Double.NaN
                : frame.best_effort_timestamp() * av_q2d(getStream().time_base());
    }

    private boolean decodePicture() {
        int status;
        while ((status = avcodec_receive_frame(codec, frame)) == AVERROR_EAGAIN()) {
            sendNextPacket();
        }
        if (status == AVERROR_EOF) {
            if (lastConcealedFrameIndex >= Math.max(0, decodedFrameCount - MAX_REORDER_DEPTH)
                    && STREAM_FORMATS.contains(container.iformat().name().getString())) {
                throw new BadInputException(
                        file, "is truncated or damaged: frame " + lastConcealedFrameIndex + " is incomplete");
            }
            return false;
        }
        checkDecoding(status);
        if (frame.decode_error_flags() != 0) {
            lastConcealedFrameIndex = decodedFrameCount;
        }
        decodedFrameCount++;
        return true;
    }

    /**
     * The current frame, which the next call of {@link #decodeNextFrame} overwrites. As in FFmpeg's constant-frame-rate output,
     * the last frame of a gap is the picture after it, and its other frames are the picture before it.
     */
    AVFrame getFrame() {
        return gapFrames > 1 && decodedFrameCount > 1 ? previousFrame : frame;
    }

    /** Returns the current frame's size in square pixels. As in browsers, one side grows and neither shrinks. */
    Size getDisplaySize() {
        AVFrame current = getFrame();
        double ratio = av_q2d(av_guess_sample_aspect_ratio(container, getStream(), current));
        if (!(ratio > 0) || Math.abs(ratio - 1) < MIN_ASPECT_DEVIATION) {
            return getStoredSize();
        }
        if (Math.max(ratio, 1 / ratio) > MAX_SAMPLE_ASPECT_RATIO) {
            throw new BadInputException(
                    file,
                    "has a sample aspect ratio of " + ratio + "; the limit is " + MAX_SAMPLE_ASPECT_RATIO
                            + " in either direction");
        }
        return Orientation.of(current).apply(new Size((int) Math.round(current.width() * Math.max(1, ratio)), (int)
                Math.round(current.height() / Math.min(1, ratio))));
    }

    /** Returns the current frame's size in stored pixels, after rotation. */
    Size getStoredSize() {
        return Orientation.of(getFrame())
                .apply(new Size(getFrame().width(), getFrame().height()));
    }

    /** Returns the mean frames per second, or {@link Video#DEFAULT_FRAME_RATE} if the file does not declare it. */
    double getFrameRate() {
        double mean = av_q2d(getStream().avg_frame_rate());
        double rate = mean > 0 ? mean : av_q2d(av_guess_frame_rate(container, getStream(), null));
        return rate > 0 ? rate : Video.DEFAULT_FRAME_RATE;
    }

    /** Returns the duration that the container declares; 0 if it declares none. */
    double getDurationSeconds() {
        return Math.max(0, (double) container.duration() / AV_TIME_BASE);
    }

    @Override
    public void close() {
        av_frame_free(frame);
        av_frame_free(previousFrame);
        av_packet_free(packet);
        avcodec_free_context(codec);
        avformat_close_input(container);
    }

    AVStream getStream() {
        return container.streams(streamIndex);
    }

    /** For {@link SeekingDecoder}, which repositions it. */
    AVFormatContext getContainer() {
        return container;
    }

    AVCodecContext getCodec() {
        return codec;
    }

    /** {@code listener} receives each packet just before the codec does. */
    void setPacketListener(Consumer<AVPacket> listener) {
        packetListener = listener;
    }

    private void openContainer(Kind kind) {
        AVDictionary options = new AVDictionary(null);
        av_dict_set(options, "protocol_whitelist", "file", 0);
        av_dict_set(options, "format_whitelist", kind.demuxers, 0);
        av_dict_set(options, "pattern_type", "none", 0);
        int status;
        try (BytePointer url = Ffmpeg.toUrl(file)) {
            status = avformat_open_input(container, url, null, options);
        } finally {
            av_dict_free(options);
        }
        if (status >= 0 && kind == Kind.VIDEO) {
            status = avformat_find_stream_info(container, (PointerPointer<?>) null);
        }
        checkStatus(status, "is truncated, or is not " + kind.description + " in a format that can be read");
        streamIndex = av_find_best_stream(container, AVMEDIA_TYPE_VIDEO, -1, -1, (PointerPointer<?>) null, 0);
        if (streamIndex < 0) {
            throw new BadInputException(file, "has no video track");
        }
    }

    private void openCodec(Kind kind, int maxThreadCount) {
        int codecId = getStream().codecpar().codec_id();
        // FFmpeg's built-in AV1 decoder requires hardware acceleration.
        AVCodec decoder = codecId == avcodec.AV_CODEC_ID_AV1
                ? avcodec_find_decoder_by_name("libaom-av1")
                : avcodec_find_decoder(codecId);
        if (decoder == null) {
            throw new BadInputException(
                    file, "uses the codec " + avcodec.avcodec_get_name(codecId).getString() + ", which has no decoder");
        }
        checkStatus(avcodec_parameters_to_context(codec, getStream().codecpar()), "cannot be decoded");
        codec.pkt_timebase(getStream().time_base());
        boolean large = kind == Kind.VIDEO && (long) codec.width() * codec.height() >= MIN_PIXELS_FOR_THREADING;
        int threadCount = large ? Math.min(MAX_THREADS, maxThreadCount) : 1;
        codec.thread_count(threadCount).max_pixels(MAX_PIXELS).flags(codec.flags() | AV_CODEC_FLAG_BITEXACT);
        if (kind == Kind.IMAGE && codecId == avcodec.AV_CODEC_ID_MJPEG) {
            // Otherwise error concealment silently fills the missing part of a truncated JPEG.
            codec.err_recognition(avcodec.AV_EF_EXPLODE);
        }
        checkStatus(avcodec_open2(codec, decoder, (PointerPointer<?>) null), "cannot be decoded");
    }

    private void sendNextPacket() {
        int status;
        do {
            av_packet_unref(packet);
            status = av_read_frame(container, packet);
        } while (status >= 0 && (packet.stream_index() != streamIndex || packet.size() == 0));
        if (status == AVERROR_EOF) {
            checkDecoding(avcodec_send_packet(codec, null));
            return;
        }
        checkDecoding(status);
        if ((packet.flags() & AV_PKT_FLAG_CORRUPT) != 0) {
            throw new BadInputException(file, formatDamageMessage());
        }
        packetListener.accept(packet);
        checkDecoding(avcodec_send_packet(codec, packet));
    }

    private void checkDecoding(int status) {
        if (status < 0) {
            checkStatus(status, formatDamageMessage());
        }
    }

    private String formatDamageMessage() {
        return "is truncated or damaged" + (decodedFrameCount == 0 ? "" : " after frame " + (decodedFrameCount - 1));
    }

    private void checkStatus(int status, String message) {
        if (status < 0) {
            throw new BadInputException(file, message + " (" + Ffmpeg.getErrorMessage(status) + ")");
        }
    }
}
