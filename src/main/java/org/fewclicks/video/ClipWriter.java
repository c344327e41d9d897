package org.fewclicks.video;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.fewclicks.base.Progress;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;

/** Cuts intervals out of a video in one pass. They may overlap, so each is encoded on a thread of its own. */
public final class ClipWriter {
    /** Larger frames are downscaled to this shorter side, in pixels. */
    private static final int MAX_SHORT_SIDE = 1080;

    private static final int QUEUE_CAPACITY = 4;
    private static final int POLL_MILLISECONDS = 100;

    /** An interval of the video, and the MP4 file to write it to. */
    public record Clip(FrameInterval frames, Path file) {}

    private record OpenClip(Clip clip, BlockingQueue<Frame> queue, Future<?> encoding) {
        /** Returns once the clip is written if {@code frameIndex} is its last frame. Rethrows an error of the encoder. */
        void addFrame(Frame frame, int frameIndex) {
            try {
                while (!encoding.isDone() && !queue.offer(frame, POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                    Progress.checkCancelled();
                }
                if (encoding.isDone() || frameIndex == clip.frames.last()) {
                    encoding.get();
                }
            } catch (ExecutionException exception) {
                throw ExceptionUtils.asRuntimeException(exception.getCause());
            } catch (InterruptedException exception) {
                throw createInterruptedError(exception);
            }
        }
    }

    private ClipWriter() {}

    /** Writes each clip atomically, and passes it to {@code onWritten}. */
    public static void writeClips(Video video, List<Clip> clips, Consumer<Clip> onWritten) {
        if (clips.isEmpty()) {
            return;
        }
        Size size = VideoWriter.limitSize(video.size(), MAX_SHORT_SIDE);
        double frameRate = video.readFrameRate();
        Map<Integer, List<Clip>> clipsByFirstFrame =
                clips.stream().collect(Collectors.groupingBy(clip -> clip.frames.first()));
        int end = clips.stream().mapToInt(clip -> clip.frames.last()).max().orElseThrow() + 1;
        List<OpenClip> openClips = new ArrayList<>();
        try (ExecutorService executor = Executors.newCachedThreadPool()) {
            try {
                video.read(
                        size,
                        frameIndex -> !openClips.isEmpty() || clipsByFirstFrame.containsKey(frameIndex),
                        end,
                        (frame, frameIndex) -> {
                            Progress.checkCancelled();
                            for (Clip clip : clipsByFirstFrame.getOrDefault(frameIndex, List.of())) {
                                BlockingQueue<Frame> queue = new ArrayBlockingQueue<>(QUEUE_CAPACITY);
                                openClips.add(new OpenClip(
                                        clip, queue, executor.submit(() -> encodeClip(clip, size, frameRate, queue))));
                            }
                            for (OpenClip open : openClips) {
                                open.addFrame(frame, frameIndex);
                                if (frameIndex == open.clip.frames.last()) {
                                    onWritten.accept(open.clip);
                                }
                            }
                            openClips.removeIf(open -> frameIndex == open.clip.frames.last());
                        });
            } finally {
                executor.shutdownNow();
            }
        }
    }

    private static void encodeClip(Clip clip, Size size, double frameRate, BlockingQueue<Frame> queue) {
        VideoWriter.writeRendering(clip.file, size, frameRate, sink -> {
            try {
                for (int i = 0; i < clip.frames.getFrameCount(); i++) {
                    sink.accept(queue.take());
                }
            } catch (InterruptedException exception) {
                throw createInterruptedError(exception);
            }
        });
    }

    private static IllegalStateException createInterruptedError(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new IllegalStateException("interrupted while writing a clip", cause);
    }
}
