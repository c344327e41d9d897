package org.fewclicks.annotation.format;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/** Writes annotations in any writable format, and refuses a format that would lose labels. */
public final class AnnotationExporter {
    private AnnotationExporter() {}

    /** Converts a file, and returns the warnings of reading and writing it. */
    public static List<String> convert(
            Path input,
            Optional<AnnotationFormat> inputFormat,
            Path output,
            Optional<AnnotationFormat> outputFormat,
            Optional<AnnotationSet.Kind> selectedKind,
            VideoMetadataProvider provider) {
        AnnotationFormat sourceFormat = inputFormat.orElseGet(() -> AnnotationFormats.detect(input));
        AnnotationFormat targetFormat = outputFormat
                .or(() -> AnnotationFormats.findByExtension(output))
                .orElseThrow(() -> new BadInputException(output, "end its name in .csv, .xml or .json, or give --to"));
        AnnotationSet annotations = LabelFiles.read(input, sourceFormat, provider);
        if (selectedKind.isPresent()) {
            annotations = annotations.select(selectedKind.get());
            if (annotations.isEmpty()) {
                throw new BadInputException(input, "holds no " + NameLookup.toExternalName(selectedKind.get()));
            }
        }
        annotations = convertUnits(input, annotations, requireWriter(output, targetFormat));
        return Stream.concat(
                        annotations.warnings().stream(), write(output, targetFormat, annotations, provider).stream())
                .toList();
    }

    /** Writes {@code file} atomically, and returns the warnings. */
    public static List<String> write(
            Path file, AnnotationFormat format, AnnotationSet annotations, VideoMetadataProvider provider) {
        AnnotationWriter writer = requireWriter(file, format);
        if (Files.isDirectory(file) && !writer.getExtensions().isEmpty()) {
            throw new BadInputException(file, "is a directory; name the file to write");
        }
        if (LabelFiles.getExtension(file).equals("zip")) {
            throw new BadInputException(file, "no archive is written; CVAT imports the .xml file as it is");
        }
        WarningCollector warnings = new WarningCollector();
        checkCapabilities(file, writer, annotations);
        findMissingCapabilities(writer)
                .forEach(capability ->
                        warnings.add("dropped " + capability.getDescription(), capability.countUses(annotations)));
        AnnotationSet converted = convertUnits(file, annotations, writer);
        writer.write(file, converted, provider.withFallback(converted), warnings);
        return warnings.toMessages();
    }

    /** Throws if {@code annotations} has an essential part that {@code writer} cannot hold. */
    static void checkCapabilities(Path file, AnnotationWriter writer, AnnotationSet annotations) {
        findMissingCapabilities(writer).filter(Capability::isEssential).forEach(capability -> {
            long useCount = capability.countUses(annotations);
            if (useCount > 0) {
                throw new BadInputException(
                        file,
                        "the format " + writer.getName() + " cannot hold " + capability.getDescription()
                                + ", of which there are " + useCount
                                + "; write csv, or choose what to keep with convert --only");
            }
        });
    }

    private static Stream<Capability> findMissingCapabilities(AnnotationWriter writer) {
        return Stream.of(Capability.values())
                .filter(capability -> !writer.getCapabilities().contains(capability));
    }

    private static AnnotationWriter requireWriter(Path file, AnnotationFormat format) {
        if (format instanceof AnnotationWriter writer) {
            return writer;
        }
        throw new BadInputException(
                file,
                format.getName() + " is only read; write one of "
                        + AnnotationFormats.getWriters().stream()
                                .map(AnnotationFormat::getName)
                                .collect(Collectors.joining(", ")));
    }

    private static AnnotationSet convertUnits(Path file, AnnotationSet annotations, AnnotationWriter writer) {
        AnnotationSet timed = writer.getCapabilities().contains(Capability.CLOCK_TIME)
                ? annotations
                : AnnotationSetValidator.requireFrames(file, annotations);
        return writer.getCapabilities().contains(Capability.FRACTIONAL_COORDINATES)
                ? timed
                : AnnotationSetValidator.requirePixels(file, timed);
    }
}
