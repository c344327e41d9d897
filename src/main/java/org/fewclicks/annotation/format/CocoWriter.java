package org.fewclicks.annotation.format;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.NameLookup;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.exc.JacksonIOException;

/** Writes a COCO annotation file with TAO's videos and tracks, and the frames that have boxes as images beside it. */
final class CocoWriter {
    private record Image(int id, String video, int frame, Size size, List<TrainingExports.BoxReference> boxes) {
        String getFileName() {
            return String.format(Locale.ROOT, "%s/%06d.jpg", video, frame);
        }
    }

    private final List<String> classes;
    private final NameIndex classIndex;
    private final List<AnnotatedTrack> tracks;
    private final boolean scored;
    private final Map<String, Integer> videoIds = new LinkedHashMap<>();
    private final IdentityHashMap<AnnotatedTrack, Integer> trackIds = new IdentityHashMap<>();
    private final List<Image> images = new ArrayList<>();

    private CocoWriter(Path file, AnnotationSet annotations, VideoMetadataProvider provider) {
        classes = TrainingExports.listClasses(annotations);
        classIndex = new NameIndex(classes);
        tracks = TrainingExports.listTracks(annotations);
        scored = annotations.tracks().isEmpty();
        tracks.forEach(track -> trackIds.put(track, trackIds.size() + 1));
        TrainingExports.groupByFrame(file, tracks, provider).forEach((video, frames) -> {
            videoIds.put(video, videoIds.size() + 1);
            Size size = TrainingExports.requireSize(file, video, provider);
            frames.forEach((frame, boxes) -> images.add(new Image(images.size() + 1, video, frame, size, boxes)));
        });
    }

    static void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        CocoWriter writer = new CocoWriter(file, annotations, provider);
        Path imageDirectory = file.resolveSibling(PathUtils.getBaseName(file) + "_images");
        Map<VideoFrame, Path> imageFiles = new LinkedHashMap<>();
        if (!writer.scored) {
            writer.images.stream()
                    .filter(image -> provider.getNames().contains(image.video()))
                    .forEach(image -> imageFiles.put(
                            new VideoFrame(image.video(), image.frame()), imageDirectory.resolve(image.getFileName())));
        }
        int imageCount = provider.exportFrames(imageDirectory, imageFiles);
        warnings.add("images written to " + imageDirectory, imageCount);
        warnings.add(
                "images not written, since their video is not in --videos",
                writer.scored ? 0 : writer.images.size() - imageCount);
        AtomicFiles.write(file, temporaryFile -> {
            try (JsonGenerator json = CocoDocument.JSON.createGenerator(Files.newOutputStream(temporaryFile))) {
                writer.writeDocument(json);
            } catch (JacksonIOException exception) {
                throw exception.getCause();
            }
        });
    }

    /** pycocotools needs {@code info} to load results for the file. */
    private void writeDocument(JsonGenerator json) {
        json.writeStartObject().writeObjectPropertyStart("info").writeEndObject();
        json.writeArrayPropertyStart("licenses").writeEndArray();
        json.writeArrayPropertyStart("categories");
        for (int i = 0; i < classes.size(); i++) {
            json.writeStartObject()
                    .writeNumberProperty("id", i + 1)
                    .writeStringProperty("name", classes.get(i))
                    .writeEndObject();
        }
        json.writeEndArray().writeArrayPropertyStart("videos");
        videoIds.forEach((video, id) -> json.writeStartObject()
                .writeNumberProperty("id", id)
                .writeStringProperty("name", video)
                .writeEndObject());
        json.writeEndArray().writeArrayPropertyStart("tracks");
        tracks.forEach(track -> writeTrack(json, track));
        json.writeEndArray().writeArrayPropertyStart("images");
        images.forEach(image -> json.writeStartObject()
                .writeNumberProperty("id", image.id())
                .writeStringProperty("file_name", image.getFileName())
                .writeNumberProperty("width", image.size().width())
                .writeNumberProperty("height", image.size().height())
                .writePOJOProperty("video_id", videoIds.get(image.video()))
                .writeNumberProperty("frame_index", image.frame())
                .writeEndObject());
        json.writeEndArray().writeArrayPropertyStart("annotations");
        int annotationId = 0;
        for (Image image : images) {
            for (TrainingExports.BoxReference box : image.boxes()) {
                writeAnnotation(json, ++annotationId, image.id(), box);
            }
        }
        json.writeEndArray().writeEndObject();
    }

    private void writeTrack(JsonGenerator json, AnnotatedTrack track) {
        json.writeStartObject()
                .writePOJOProperty("id", trackIds.get(track))
                .writeStringProperty("name", track.id())
                .writePOJOProperty("video_id", videoIds.get(track.video()))
                .writeNumberProperty("category_id", classIndex.indexOf(track.label()) + 1)
                .writePOJOProperty(
                        "frame_ranges",
                        track.extent().stream()
                                .map(range -> List.of(range.first(), range.last()))
                                .toList())
                .writeEndObject();
    }

    private void writeAnnotation(JsonGenerator json, int id, int imageId, TrainingExports.BoxReference reference) {
        Box box = reference.getBox();
        double score = reference.getBoxes().getScore(reference.index());
        json.writeStartObject()
                .writeNumberProperty("id", id)
                .writeNumberProperty("image_id", imageId)
                .writeNumberProperty(
                        "category_id", classIndex.indexOf(reference.track().label()) + 1)
                .writePOJOProperty("track_id", trackIds.get(reference.track()))
                .writePOJOProperty("bbox", new double[] {box.x1(), box.y1(), box.width(), box.height()})
                .writeNumberProperty("area", box.area());
        if (scored) {
            json.writeNumberProperty("score", score);
        } else {
            json.writeNumberProperty("iscrowd", 0)
                    .writePOJOProperty("segmentation", List.of())
                    .writeObjectPropertyStart("attributes")
                    .writeStringProperty(
                            "box_source",
                            NameLookup.toExternalName(reference.getBoxes().getSource(reference.index())))
                    .writeNumberProperty("box_score", score)
                    .writeEndObject();
        }
        json.writeEndObject();
    }
}
