package org.fewclicks.api.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.annotation.format.NativeLabelLayout;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.dataset.VideoDirectory;

/** The CSV file to which labels are saved. It detects changes by other programs from the content. Not thread-safe. */
final class LabelFile {
    private static final String IMPORT_SUFFIX = ".fewclicks.csv";

    private final Path path;
    private final VideoDirectory videos;

    /** What was last read or written; empty for a missing file. */
    private byte[] knownContent = new byte[0];

    private LabelFile(Path path, VideoDirectory videos) {
        this.path = path;
        this.videos = videos;
    }

    /** Opens {@code requested} if it is new or in the native layout, or else its import, which is created once. */
    static LabelFile open(Path requested, VideoDirectory videos, Consumer<String> notices) {
        OutputGuard guard = new OutputGuard(List.of());
        if (!Files.exists(requested)
                || (Files.isRegularFile(requested) && readBytes(requested).length == 0)
                || NativeLabelLayout.matchesFile(requested)) {
            if (!AnnotationFormats.findByExtension(requested)
                    .orElse(AnnotationFormats.CSV)
                    .equals(AnnotationFormats.CSV)) {
                throw new BadInputException(requested, "new labels are saved as CSV, so end the name in .csv");
            }
            guard.checkFile(requested, FileKind.LABELS);
            return new LabelFile(requested, videos);
        }
        Path source = requested.toAbsolutePath().normalize();
        LabelFile imported = new LabelFile(source.resolveSibling(source.getFileName() + IMPORT_SUFFIX), videos);
        guard.checkFile(imported.path, FileKind.LABELS);
        if (Files.exists(imported.path)) {
            notices.accept("Labels are saved to " + imported.path + ", which was imported earlier from " + requested
                    + ". Later changes to that original are not imported.");
            return imported;
        }
        AnnotationSet annotations = imported.parse(requested);
        if (!annotations.isEmpty() && annotations.withDetections(List.of()).isEmpty()) {
            throw new BadInputException(requested, "holds detections, which have scores; labels are needed");
        }
        annotations.warnings().forEach(warning -> notices.accept(requested + ": " + warning));
        imported.write(annotations);
        notices.accept(requested + " was imported into " + imported.path
                + ", where labels are saved. The original is not changed.");
        return imported;
    }

    Path getPath() {
        return path;
    }

    /** Whether the content differs from what this object last read or wrote. */
    boolean hasChanged() {
        return !Arrays.equals(readBytes(path), knownContent);
    }

    /** Whether writing would drop or convert some of the current content, such as a column of notes. */
    boolean hasForeignLayout() {
        return knownContent.length > 0 && !NativeLabelLayout.matchesFile(path);
    }

    /** A missing or empty file has no labels. */
    AnnotationSet read() {
        byte[] content = readBytes(path);
        AnnotationSet annotations = content.length == 0 ? AnnotationSet.EMPTY : parse(path);
        knownContent = content;
        return annotations;
    }

    /**
     * Returns once {@code annotations} is on disk.
     *
     * @throws EditConflictException if the file has changed since it was read
     */
    void write(AnnotationSet annotations) {
        AtomicReference<byte[]> writtenContent = new AtomicReference<>();
        AtomicFiles.write(path, temporaryFile -> {
            writeCsv(temporaryFile, annotations);
            try (FileChannel channel = FileChannel.open(temporaryFile, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            writtenContent.set(Files.readAllBytes(temporaryFile));
            if (hasChanged()) {
                throw new EditConflictException(
                        path + " was changed by another program while saving; repeat the last action");
            }
        });
        knownContent = Objects.requireNonNull(writtenContent.get());
    }

    /** Saves {@code annotations} beside this file, and returns the new file. */
    Path writeBackup(AnnotationSet annotations) {
        Path backup = BackupFiles.findUnusedPath(path, "csv");
        writeCsv(backup, annotations);
        return backup;
    }

    /** Saves the content that was last read beside this file, and returns the new file. */
    Path copyToBackup() {
        Path backup = BackupFiles.findUnusedPath(path, "csv");
        AtomicFiles.write(backup, temporaryFile -> Files.write(temporaryFile, knownContent));
        return backup;
    }

    /** The native layout needs no conversion, so no video is opened for it. */
    private AnnotationSet parse(Path file) {
        VideoMetadataProvider nameResolver = new VideoMetadataProvider() {
            @Override
            public String resolveName(String name) {
                return videos.resolveName(name);
            }
        };
        AnnotationSet annotations = AnnotationSetValidator.requireFrames(
                file, LabelFiles.read(file, NativeLabelLayout.matchesFile(file) ? nameResolver : videos));
        return annotations
                .withVideos(annotations
                        .retainVideos(name -> videos.find(name).isEmpty())
                        .videos())
                .withSplits(List.of())
                .withClasses(Stream.concat(annotations.getUsedClasses().stream(), annotations.classes().stream())
                        .distinct()
                        .toList());
    }

    /** The order of the classes, which gives them their keys, is stored as the order of the rows. */
    private static void writeCsv(Path file, AnnotationSet annotations) {
        List<String> classes = annotations.getAllClasses();
        List<AnnotatedTrack> sortedTracks = annotations.tracks().stream()
                .sorted(Comparator.comparingInt(track -> classes.indexOf(track.label())))
                .toList();
        AnnotationExporter.write(
                file, AnnotationFormats.CSV, annotations.withTracks(sortedTracks), VideoMetadataProvider.UNKNOWN);
    }

    private static byte[] readBytes(Path file) {
        try {
            return Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + file, exception);
        }
    }
}
