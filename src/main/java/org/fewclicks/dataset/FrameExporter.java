package org.fewclicks.dataset;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.video.Frame;
import org.fewclicks.video.ImageSequence;
import org.fewclicks.video.Video;

/** Saves frames of a video as JPEG files, in display size and orientation. */
public final class FrameExporter {
    /** Limits the decoded frames that are in memory at once. */
    private static final long MAX_BUFFERED_PIXELS = 64_000_000;

    private FrameExporter() {}

    /** Throws if a directory that would receive frames holds other images, which may be footage. */
    public static void checkOutput(OutputGuard guard, Path directory, Collection<String> videoNames) {
        guard.checkRenderings(directory, List.of());
        for (String name : videoNames) {
            Path videoDirectory = directory.resolve(name);
            guard.checkRenderings(
                    videoDirectory,
                    Files.isDirectory(videoDirectory) ? ImageSequence.listImages(videoDirectory) : List.of());
        }
    }

    /** Frame 12 of the video {@code day1/walk} becomes {@code day1/walk/000012.jpg} under the directory. */
    public static void write(Video video, Set<Integer> frameIndices, Path directory) {
        write(
                video,
                frameIndices.stream()
                        .collect(Collectors.toMap(
                                index -> index,
                                index -> directory
                                        .resolve(video.name())
                                        .resolve(String.format(Locale.ROOT, "%06d.jpg", index)))));
    }

    /** @param files the file to write for each frame index */
    static void write(Video video, Map<Integer, Path> files) {
        Set<Integer> frameIndices = files.keySet();
        ObjIntConsumer<Frame> save = (frame, number) -> {
            Path file = files.get(number);
            if (file != null) {
                write(frame, file);
            }
        };
        // readFrames converts only the requested frames, but keeps all of them in memory.
        if ((long) frameIndices.size() * video.size().area() <= MAX_BUFFERED_PIXELS) {
            video.readFrames(video.size(), frameIndices).forEach((number, frame) -> save.accept(frame, number));
        } else {
            video.read(video.size(), save);
        }
    }

    private static void write(Frame frame, Path file) {
        BufferedImage image =
                new BufferedImage(frame.size().width(), frame.size().height(), BufferedImage.TYPE_3BYTE_BGR);
        byte[] pixels = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
        System.arraycopy(frame.bgr(), 0, pixels, 0, pixels.length);
        AtomicFiles.write(file, temporaryFile -> {
            ImageIO.write(image, "jpg", temporaryFile.toFile());
            FileKind.markAsRendering(temporaryFile);
        });
    }
}
