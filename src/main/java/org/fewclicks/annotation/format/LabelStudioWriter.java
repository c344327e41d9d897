package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.NameNormalizer;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SequenceWriter;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes tasks for Label Studio to import: tracks as annotations, detections and suggested frames as predictions. */
final class LabelStudioWriter {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path file;
    private final VideoMetadataProvider provider;

    LabelStudioWriter(Path file, VideoMetadataProvider provider) {
        this.file = file;
        this.provider = provider;
    }

    void write(AnnotationSet annotations, WarningCollector warnings) {
        AtomicFiles.write(file, temporaryFile -> {
            try (SequenceWriter tasks =
                    JSON.writerWithDefaultPrettyPrinter().writeValuesAsArray(temporaryFile.toFile())) {
                annotations.groupByVideo().forEach((video, group) -> {
                    if (!group.isEmpty()) {
                        tasks.write(new TaskBuilder(video).build(group));
                        warnings.add(
                                "videos of unknown frame rate, which the project's <Video> tag must state (give --videos)",
                                provider.findTimeline(video).isEmpty() ? 1 : 0);
                    }
                });
            } catch (JacksonIOException exception) {
                throw exception.getCause();
            }
        });
        warnings.addUncounted("the Label Studio project needs this labeling configuration: "
                + formatConfiguration(annotations.getAllClasses()));
    }

    /** On one line. The labels are listed, since Label Studio rejects tasks that supply timeline labels in their data. */
    private static String formatConfiguration(List<String> labels) {
        XmlElement view = XmlElement.of("View");
        view.addChild("Video").set("name", "video").set("value", "$video").set("frameRate", "$fps");
        view.addChild("VideoRectangle").set("name", "box").set("toName", "video");
        for (XmlElement control : List.of(
                view.addChild("Labels").set("name", "label"),
                view.addChild("TimelineLabels").set("name", "timeline"))) {
            control.set("toName", "video");
            labels.forEach(label -> control.addChild("Label").set("value", label));
        }
        StringWriter text = new StringWriter();
        try {
            view.write(text, "");
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
        return text.toString().replaceAll("\\n *", "");
    }

    private final class TaskBuilder {
        private final String video;
        private final Optional<Integer> frameCount;
        private final Optional<LabelStudioClock> clock;

        TaskBuilder(String video) {
            this.video = video;
            frameCount = provider.findFrameCount(video);
            clock = provider.findTimeline(video).map(timeline -> LabelStudioClock.of(timeline, frameCount.orElse(0)));
        }

        ObjectNode build(AnnotationSet annotations) {
            ObjectNode task = JSON.createObjectNode();
            String path = URLEncoder.encode(provider.getFileName(video), StandardCharsets.UTF_8)
                    .replace("+", "%20")
                    .replace("%2F", "/");
            ObjectNode data = task.putObject("data").put("video", LabelStudioFormat.LOCAL_FILES_PREFIX + path);
            clock.ifPresent(known -> data.put("fps", known.rate()));
            ArrayNode classes = data.putArray("classes");
            annotations.getAllClasses().forEach(label -> classes.addObject().put("value", label));
            List<AnnotatedTrack> labels = annotations.tracks().stream()
                    .filter(track -> !track.label().equals(NameNormalizer.MARKER_LABEL))
                    .toList();
            if (!labels.isEmpty()) {
                // By default an imported annotation is the ground truth, which would override the user's later ones.
                ArrayNode results = task.putArray("annotations")
                        .addObject()
                        .put("ground_truth", false)
                        .putArray("result");
                labels.forEach(track -> addTrack(results, track));
            }
            // An annotation would mark the task as done. One that is started from this prediction keeps the labels.
            if (labels.size() < annotations.tracks().size()) {
                ArrayNode results = addPrediction(task, LabelStudioFormat.SUGGESTIONS_MODEL_VERSION);
                annotations.tracks().forEach(track -> addTrack(results, track));
            }
            if (!annotations.detections().isEmpty()) {
                ArrayNode results = addPrediction(task, "fewclicks");
                for (Detection detection : annotations.detections()) {
                    AnnotatedTrack track = AnnotatedTrack.fromDetection(detection);
                    addRectangle(results, track, VisibleRun.split(track), true).put("score", detection.score());
                }
            }
            return task;
        }

        private void addTrack(ArrayNode results, AnnotatedTrack track) {
            List<VisibleRun> runs = VisibleRun.split(track);
            if (!runs.isEmpty()) {
                ObjectNode region = addRectangle(results, track, runs, false);
                List<FrameInterval> visibleTicks = runs.stream()
                        .map(run -> new FrameInterval(
                                toTick(run.frames().first()),
                                toTick(run.frames().last())))
                        .toList();
                VisibleRun.findExtentNote(track, visibleTicks)
                        .ifPresent(note -> region.withArray("/meta/text").add(LabelStudioFormat.EXTENT_NOTE + note));
            }
            for (FrameInterval range : VisibleRun.findBoxlessRanges(track, runs)) {
                ObjectNode value =
                        addRegion(results, track, "timelinelabels", "timeline").putObject("value");
                value.putArray("ranges")
                        .addObject()
                        .put("start", toTick(range.first()) + 1)
                        .put("end", toTick(range.last() + 1));
                value.putArray("timelinelabels").add(track.label());
            }
        }

        private ObjectNode addRectangle(
                ArrayNode results, AnnotatedTrack track, List<VisibleRun> runs, boolean isDetection) {
            Size size = LabelStudioFormat.requireSize(file, video, provider);
            ObjectNode region = addRegion(results, track, "videorectangle", "box")
                    .put("original_width", size.width())
                    .put("original_height", size.height());
            ObjectNode value = region.putObject("value");
            value.putArray("labels").add(track.label());
            // Label Studio rejects a prediction without these fields, or a keyframe without a time, so 0 means unknown.
            value.put("framesCount", frameCount.map(this::toTick).orElse(0));
            value.put(
                    "duration",
                    frameCount
                            .flatMap(
                                    count -> clock.map(known -> known.timeline().getStartSeconds(count)))
                            .orElse(0.0));
            ArrayNode sequence = value.putArray("sequence");
            int previousLastFrame = -2;
            for (VisibleRun run : runs) {
                for (int index = 0; index < run.boxes().size(); index++) {
                    VisibleRun.FrameBox box = run.boxes().get(index);
                    boolean isFirst = box.frame() == run.frames().first();
                    boolean isLast = box.frame() == run.frames().last();
                    if (isFirst
                            || isLast
                            || (isDetection ? !run.isInterpolable(index) : box.source() != BoxSource.INTERPOLATED)) {
                        ObjectNode keyframe =
                                addKeyframe(sequence, box, size, isDetection).put("enabled", !isLast);
                        if (isFirst && box.frame() == previousLastFrame + 1) {
                            keyframe.put("range_start", toTick(box.frame()) + 1);
                        }
                    }
                }
                previousLastFrame = run.frames().last();
            }
            return region;
        }

        private ObjectNode addKeyframe(
                ArrayNode sequence, VisibleRun.FrameBox frameBox, Size size, boolean isDetection) {
            int tick = toTick(frameBox.frame());
            Box box = frameBox.box();
            ObjectNode keyframe = sequence.addObject()
                    .put("frame", tick + 1)
                    .put("x", 100 * box.x1() / size.width())
                    .put("y", 100 * box.y1() / size.height())
                    .put("width", 100 * box.width() / size.width())
                    .put("height", 100 * box.height() / size.height())
                    .put("rotation", 0);
            keyframe.put("time", clock.map(known -> (tick + 1) / known.rate()).orElse(0.0));
            if (frameBox.source() == BoxSource.FILLED) {
                keyframe.put("score", frameBox.score());
            }
            if (frameBox.source() != BoxSource.DRAWN && !isDetection) {
                Box percentages = box.scaled(100.0 / size.width(), 100.0 / size.height());
                keyframe.put("auto", true)
                        .put(LabelStudioFormat.STAMP_FIELD, BoxStamp.format(frameBox.source(), tick, percentages));
            }
            return keyframe;
        }

        private int toTick(int frame) {
            return clock.map(known -> known.toTick(frame)).orElse(frame);
        }
    }

    private static ArrayNode addPrediction(ObjectNode task, String modelVersion) {
        return task.withArrayProperty("predictions")
                .addObject()
                .put("model_version", modelVersion)
                .putArray("result");
    }

    private static ObjectNode addRegion(ArrayNode results, AnnotatedTrack track, String type, String controlName) {
        ObjectNode region = results.addObject()
                .put("id", "region" + results.size())
                .put("type", type)
                .put("from_name", controlName)
                .put("to_name", "video");
        ArrayNode notes = region.putObject("meta").putArray("text").add(LabelStudioFormat.TRACK_NOTE + track.id());
        track.actor()
                .ifPresent(actor -> notes.add(LabelStudioFormat.ACTOR_NOTE + actor.id())
                        .add(LabelStudioFormat.ACTOR_LABEL_NOTE + actor.label()));
        return region;
    }
}
