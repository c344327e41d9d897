package org.fewclicks.video;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.ffmpeg.global.avutil.AV_ERROR_MAX_STRING_SIZE;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;

import java.nio.file.Path;
import org.bytedeco.ffmpeg.global.avformat;
import org.bytedeco.ffmpeg.global.swscale;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;
import org.fewclicks.base.NativeLibrary;

/** Helpers shared by decoding and encoding. Both use FFmpeg's C API, since JavaCV needs the system's audio libraries. */
final class Ffmpeg {
    private static final NativeLibrary LIBRARY = new NativeLibrary("FFmpeg", () -> {
        Loader.load(avformat.class);
        Loader.load(swscale.class);
        av_log_set_level(AV_LOG_QUIET);
    });

    private Ffmpeg() {}

    /** Must precede any other use of FFmpeg's classes. */
    static void initialize() {
        LIBRARY.load();
    }

    /** The explicit protocol prevents a colon in the path from selecting another protocol. */
    static BytePointer toUrl(Path file) {
        return new BytePointer("file:" + file.toAbsolutePath(), UTF_8);
    }

    static String getErrorMessage(int status) {
        byte[] text = new byte[AV_ERROR_MAX_STRING_SIZE];
        av_strerror(status, text, text.length);
        return new String(text, UTF_8).trim();
    }
}
