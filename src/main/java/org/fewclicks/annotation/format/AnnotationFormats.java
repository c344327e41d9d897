package org.fewclicks.annotation.format;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/** The registry of formats. */
public final class AnnotationFormats {
    public static final AnnotationWriter CSV = new CsvFormat();
    public static final AnnotationWriter CVAT = new CvatFormat();
    public static final AnnotationWriter LABEL_STUDIO = new LabelStudioFormat();
    public static final AnnotationWriter AVA = new AvaFormat();
    public static final AnnotationWriter ACT = new ActFormat();
    public static final AnnotationFormat UCF101_24 = new Ucf24Format();
    public static final AnnotationFormat APT = new AptFormat();
    public static final AnnotationWriter COCO = new CocoFormat();
    public static final AnnotationWriter YOLO = new YoloFormat();
    public static final AnnotationFormat MOT = new MotFormat();
    public static final AnnotationFormat BORIS = new BorisFormat();
    public static final AnnotationFormat ACT_DETECTIONS = new ActDetectionsFormat();

    /**
     * The first format with an extension is its default: it is written, and it is read unless a later format with that
     * extension matches the content.
     */
    private static final List<AnnotationFormat> ALL =
            List.of(CSV, CVAT, LABEL_STUDIO, COCO, YOLO, BORIS, AVA, MOT, ACT, ACT_DETECTIONS, UCF101_24, APT);

    private AnnotationFormats() {}

    public static List<AnnotationFormat> getAll() {
        return ALL;
    }

    public static List<AnnotationWriter> getWriters() {
        return ALL.stream()
                .filter(AnnotationWriter.class::isInstance)
                .map(AnnotationWriter.class::cast)
                .toList();
    }

    /** The format with this {@code name}, in any letter case. */
    public static AnnotationFormat parse(String name) {
        return ALL.stream()
                .filter(format -> format.getName().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(NameLookup.formatUnknownNameMessage(
                        "format",
                        name,
                        ALL.stream().map(AnnotationFormat::getName).toList())));
    }

    /** The default format of the extension of {@code file}, which need not exist. */
    public static Optional<AnnotationFormat> findByExtension(Path file) {
        return listByExtension(LabelFiles.getExtension(file)).stream().findFirst();
    }

    /** The format of an existing file or directory. An unknown extension counts as {@code .csv}. */
    public static AnnotationFormat detect(Path file) {
        if (Files.isDirectory(file)) {
            return ALL.stream()
                    .filter(format -> format.matchesDirectory(file))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(file, "is a directory"));
        }
        LabelFiles.requireFile(file);
        List<AnnotationFormat> candidates =
                listByExtension(findByExtension(file).isPresent() ? LabelFiles.getExtension(file) : "csv");
        return candidates.stream()
                .skip(1)
                .filter(format -> format.matchesContent(file))
                .findFirst()
                .orElse(candidates.getFirst());
    }

    private static List<AnnotationFormat> listByExtension(String extension) {
        return ALL.stream()
                .filter(format -> format.getExtensions().contains(extension))
                .toList();
    }
}
