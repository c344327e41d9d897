package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;

/**
 * MOTChallenge's files (Milan et al., 2016): one file, a sequence directory with {@code gt/gt.txt}, a directory of
 * sequences, or a directory of a tracker's {@code SEQUENCE.txt} files.
 */
final class MotFormat implements BenchmarkFormat {
    private static final String TRUTH_FILE = "gt/gt.txt";
    private static final String DETECTIONS_FILE = "det/det.txt";

    @Override
    public String getName() {
        return "mot";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("txt", "csv", "tsv");
    }

    /** Whether the first row of six or more cells consists of numbers. */
    @Override
    public boolean matchesContent(Path file) {
        return CsvHeader.findFirstRow(file, MotSequence.MIN_COLUMN_COUNT)
                .filter(cells -> cells.stream().allMatch(cell -> cell.isEmpty() || CsvHeader.isNumber(cell)))
                .isPresent();
    }

    @Override
    public boolean matchesDirectory(Path directory) {
        return !listFiles(directory, TRUTH_FILE).isEmpty()
                || !listFiles(directory, DETECTIONS_FILE).isEmpty();
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) {
        ParseContext context = new ParseContext(file);
        for (MotSequence sequence : readSequences(file, TRUTH_FILE, provider)) {
            if (sequence.hasScores()) {
                sequence.addDetections(context, List.of());
            } else {
                sequence.addLabels(context);
            }
        }
        return context.build();
    }

    @Override
    public AnnotationSet readIgnoredRegions(Path file, VideoMetadataProvider provider) {
        ParseContext context = new ParseContext(file);
        readSequences(file, TRUTH_FILE, provider).forEach(sequence -> sequence.addIgnoredRegions(context));
        return context.build();
    }

    @Override
    public AnnotationSet readDetections(Path file, TruthReference truth, VideoMetadataProvider provider) {
        ParseContext context = new ParseContext(file);
        List<String> truthClasses = truth.hasFormat(this)
                ? listFiles(truth.file(), TRUTH_FILE).stream()
                        .findFirst()
                        .map(MotSequence::readClassNames)
                        .orElse(List.of())
                : List.of();
        readSequences(file, DETECTIONS_FILE, provider)
                .forEach(sequence -> sequence.addDetections(context, truthClasses));
        return context.build();
    }

    private List<MotSequence> readSequences(Path path, String sequenceFile, VideoMetadataProvider provider) {
        List<Path> files = listFiles(path, sequenceFile);
        if (files.isEmpty()) {
            throw new BadInputException(path, "has no " + sequenceFile + "; name the file to read");
        }
        return files.stream()
                .map(file -> MotSequence.read(file, provider, files.size() == 1))
                .toList();
    }

    private List<Path> listFiles(Path path, String sequenceFile) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        if (Files.isRegularFile(path.resolve(sequenceFile))) {
            return List.of(path.resolve(sequenceFile));
        }
        try (Stream<Path> entries = Files.list(path)) {
            List<Path> children = entries.sorted().toList();
            List<Path> sequenceFiles = children.stream()
                    .map(child -> child.resolve(sequenceFile))
                    .filter(Files::isRegularFile)
                    .toList();
            return !sequenceFiles.isEmpty()
                    ? sequenceFiles
                    : children.stream()
                            .filter(child -> LabelFiles.getExtension(child).equals("txt")
                                    && Files.isRegularFile(child)
                                    && matchesContent(child))
                            .toList();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + path, exception);
        }
    }
}
