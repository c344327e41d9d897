package org.fewclicks.cli;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.annotation.format.AnnotationFormat;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.annotation.format.TruthReference;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.OutputGuard;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "convert", description = "Convert labels or detections to another format, and say what that drops.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ConvertCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "IN", description = "The file to read.")
    private Path input;

    @Parameters(index = "1", paramLabel = "OUT", description = "The file to write.")
    private Path output;

    @Option(
            names = "--from",
            paramLabel = "FORMAT",
            description = "csv, cvat, label-studio, coco, mot, boris, ava, act, act-detections, ucf101-24 or apt"
                    + " (default: as IN looks).")
    private @Nullable String from;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "csv, cvat, label-studio, act, ava, coco or yolo (default: as OUT ends in .csv, .xml, .json"
                    + " or .pkl).")
    private @Nullable String to;

    @Option(
            names = "--only",
            paramLabel = "KIND",
            description = "boxes, points, ranges or detections: what to keep of a file that holds several.")
    private @Nullable String only;

    @Option(
            names = "--truth",
            paramLabel = "FILE",
            description = "Read IN as detections whose video and class numbers refer to this ground truth.")
    private @Nullable Path truthFile;

    @Option(names = "--split", paramLabel = "N", description = "With --truth, the split whose test videos IN numbers.")
    private @Nullable Integer split;

    @Mixin
    private VideoMetadataOptions videos;

    @Override
    public void run() {
        Optional<AnnotationSet.Kind> kind =
                Optional.ofNullable(only).map(name -> NameLookup.parse(AnnotationSet.Kind.class, "kind", name));
        new OutputGuard(Stream.of(input, truthFile)
                        .filter(Objects::nonNull)
                        .flatMap(input -> LabelFiles.listFiles(input).stream())
                        .toList())
                .writeAll(() -> AnnotationExporter.convert(
                        input, selectInputFormat(), output, parseFormat(to), kind, videos.createMetadataProvider()))
                .forEach(warning -> spec.commandLine().getErr().println("fewclicks: " + warning));
    }

    private Optional<AnnotationFormat> selectInputFormat() {
        if (truthFile == null) {
            return parseFormat(from);
        }
        return Optional.of(new TruthReference(truthFile, split == null ? OptionalInt.empty() : OptionalInt.of(split))
                .adaptFormat(parseFormat(from).orElseGet(() -> AnnotationFormats.detect(input))));
    }

    private static Optional<AnnotationFormat> parseFormat(@Nullable String name) {
        return Optional.ofNullable(name).map(AnnotationFormats::parse);
    }
}
