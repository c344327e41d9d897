package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;

/** Reads one CVAT 1.1 file, for video or for images, as exported from a job, a task or a project. */
final class CvatReader {
    private final ParseContext context;
    private final CvatMetadata metadata;
    private final CvatTrackReader trackReader;
    private final CvatImageReader imageReader;
    private final Set<CvatTask> tasksWithImages = new HashSet<>();

    CvatReader(Path file, VideoMetadataProvider provider) {
        this(file, provider, new VideoNameResolver(provider.getNames()));
    }

    /** @param resolver of the provider's names, which the readers of many files share */
    CvatReader(Path file, VideoMetadataProvider provider, VideoNameResolver resolver) {
        context = new ParseContext(file);
        CvatElements elements = new CvatElements(context);
        metadata = new CvatMetadata(elements, resolver);
        trackReader = new CvatTrackReader(elements, metadata, provider);
        imageReader = new CvatImageReader(elements, metadata, provider, resolver);
    }

    /** @param trackListener also receives each {@code <track>} element */
    AnnotationSet read(Consumer<XmlElement> trackListener) throws IOException {
        Consumer<XmlElement> consumer = element -> {
            switch (element.name()) {
                case "version" -> {}
                case "meta" -> metadata.parse(element);
                case "track" -> {
                    trackReader.read(element);
                    trackListener.accept(element);
                }
                case "image" -> {
                    imageReader.read(element);
                    tasksWithImages.add(metadata.findTask(element));
                }
                default -> context.warnings.add("dropped <" + element.name() + "> elements");
            }
        };
        if (LabelFiles.getExtension(context.file).equals("zip")) {
            readArchive(consumer);
        } else {
            readDocument(Files.newInputStream(context.file), consumer);
        }
        trackReader.linkShapes();
        imageReader.finish();
        getVideoTasks().forEach(this::addProperties);
        return context.build();
    }

    CvatMetadata getMetadata() {
        return metadata;
    }

    boolean hasImages() {
        return !tasksWithImages.isEmpty();
    }

    /** The tasks that stand for a video, unlike a selection of images, which name their own videos. */
    List<CvatTask> getVideoTasks() {
        return metadata.getTasks().stream()
                .filter(task -> !task.isImageTask() || !tasksWithImages.contains(task))
                .toList();
    }

    private void addProperties(CvatTask task) {
        context.updateVideo(task.video(), UnaryOperator.identity());
        task.size().ifPresent(size -> context.setSize(task.video(), size));
        if (task.coversVideo()) {
            context.setFrameCount(task.video(), task.endFrame());
        }
    }

    private void readArchive(Consumer<XmlElement> consumer) throws IOException {
        try (ZipFile zip = new ZipFile(context.file.toFile())) {
            ZipEntry entry = zip.getEntry("annotations.xml");
            if (entry == null) {
                throw new BadInputException(context.file, "holds no annotations.xml; export as 'CVAT for video 1.1'");
            }
            readDocument(zip.getInputStream(entry), consumer);
        }
    }

    private void readDocument(InputStream input, Consumer<XmlElement> consumer) throws IOException {
        try (input) {
            XmlElement.readChildren(context.file, input, "annotations", consumer);
        }
    }
}
