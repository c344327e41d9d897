package org.fewclicks.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.base.ExternalName;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;

/** Videos of 1080p H.264 at 8 Mbit/s: one minute of {@code clips}, joined and scaled up, and repeated as often as needed. */
record BenchmarkFootage(List<Video> clips, Cache cache) {
    private static final Size CLIP_SIZE = new Size(320, 240);
    private static final int FRAME_RATE = 25;
    private static final int FRAME_COUNT = 60 * FRAME_RATE;
    private static final int MIN_CLIP_COUNT = 12;

    enum Content {
        @ExternalName("action")
        ACTION,

        /** A tenth of each minute shows action, and the rest its last frame. Noise is added to all frames. */
        @ExternalName("mostly-still")
        MOSTLY_STILL
    }

    /** Returns the only file of a temporary directory. */
    Path createVideo(Content content, int seconds) throws IOException {
        Path minute = cache.getDirectory(
                        "benchmark-footage",
                        CacheKey.of(content, clips.stream().map(Video::key).toList()))
                .resolve("minute.mp4");
        if (!Files.exists(minute)) {
            Path temporaryFile = Files.createDirectories(minute.getParent()).resolve("partial.mp4");
            encodeMinute(content, temporaryFile);
            Files.move(temporaryFile, minute);
        }
        Path video = BenchmarkMain.createTemporaryDirectory().resolve("video.mp4");
        BaselineRunner.readOutputLines(
                "ffmpeg",
                "-nostdin",
                "-v",
                "error",
                "-stream_loop",
                "-1",
                "-i",
                minute,
                "-t",
                seconds,
                "-c",
                "copy",
                video);
        return video;
    }

    private void encodeMinute(Content content, Path file) throws IOException {
        List<Frame> frames = new ArrayList<>();
        int actionFrameCount = content == Content.ACTION ? FRAME_COUNT : FRAME_COUNT / 10;
        for (Video clip : Stream.concat(EvenSampler.selectEvenly(clips, MIN_CLIP_COUNT).stream(), clips.stream())
                .toList()) {
            if (frames.size() < actionFrameCount) {
                clip.read(CLIP_SIZE, (frame, _) -> frames.add(frame));
            }
        }
        String arguments = "ffmpeg -v error -y -f rawvideo -pix_fmt bgr24 -s " + CLIP_SIZE.width() + "x"
                + CLIP_SIZE.height() + " -r " + FRAME_RATE
                + " -i - -vf format=yuv420p,scale=1920:1080" + (content == Content.ACTION ? "" : ",noise=alls=8:allf=t")
                + " -c:v libx264 -preset veryfast -b:v 8M";
        Process encoder = new ProcessBuilder(Stream.concat(Stream.of(arguments.split(" ")), Stream.of(file.toString()))
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (OutputStream input = encoder.getOutputStream()) {
            for (int index = 0; index < FRAME_COUNT; index++) {
                input.write(frames.get(Math.min(index, actionFrameCount - 1) % frames.size())
                        .bgr());
            }
        }
        if (encoder.onExit().join().exitValue() != 0) {
            throw new IOException("ffmpeg exited with code " + encoder.exitValue());
        }
    }
}
