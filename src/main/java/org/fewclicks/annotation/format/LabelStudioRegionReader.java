package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.KeyframeInterpolator.Keyframe;
import org.fewclicks.annotation.format.KeyframeInterpolator.Pivot;
import org.fewclicks.annotation.format.KeyframeInterpolator.Visibility;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import tools.jackson.databind.JsonNode;

/**
 * Reads the regions of one Label Studio task. Annotations become tracks, and predictions become detections.
 *
 * @param tickCount a last keyframe is held up to this many of Label Studio's frames; 0 if unknown
 */
record LabelStudioRegionReader(ParseContext context, VideoMetadataProvider provider, String video, int tickCount) {
    /** @param resultSet an annotation or a prediction */
    void read(String taskLocation, JsonNode resultSet, boolean isPrediction) {
        JsonNode results = resultSet.path("result");
        Map<String, List<JsonNode>> resultsById = results.valueStream()
                .filter(result -> result.has("id"))
                .collect(Collectors.groupingBy(result -> result.path("id").asString("")));
        Set<JsonNode> usedResults = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < results.size(); i++) {
            JsonNode result = results.get(i);
            String location = taskLocation + ", region " + (i + 1);
            String id = findNote(result, LabelStudioFormat.TRACK_NOTE)
                    .orElse(result.path("id").asString(Integer.toString(i)));
            if (getType(result).isEmpty()) {
                throw context.createError(location, "it has no type");
            } else if (getType(result).equals("videorectangle")) {
                List<JsonNode> siblings =
                        resultsById.getOrDefault(result.path("id").asString(""), List.of());
                context.reserveBoxes(siblings.size());
                double score = isPrediction
                        ? parseNumber(location, result.has("score") ? result : resultSet, "score", Double.NaN)
                        : 1;
                for (AnnotatedTrack track : nameTracks(location, result, id, siblings, usedResults)) {
                    readRectangle(location, result, track, isPrediction, score);
                }
                usedResults.add(result);
            } else if (getType(result).equals("timelinelabels") && !isPrediction) {
                readTimeline(location, result, id);
                usedResults.add(result);
            }
        }
        results.valueStream()
                .filter(result -> !usedResults.contains(result))
                .forEach(result -> context.warnings.add(
                        "dropped " + (isPrediction ? "predictions" : "results") + " of type " + getType(result)));
    }

    /** One empty track for each label of a rectangle, or for each of its choices if these are its actions. */
    private List<AnnotatedTrack> nameTracks(
            String location, JsonNode result, String id, List<JsonNode> siblings, Set<JsonNode> usedResults) {
        JsonNode labelResult = siblings.stream()
                .filter(sibling -> getType(sibling).equals("labels"))
                .findFirst()
                .orElse(result);
        usedResults.add(labelResult);
        List<String> labels = parseLabels(location, labelResult.at("/value/labels"));
        List<JsonNode> choices = siblings.stream()
                .filter(sibling -> getType(sibling).equals("choices"))
                .toList();
        Optional<JsonNode> actions = choices.stream()
                .filter(choice ->
                        ActionAttributes.isActionName(choice.path("from_name").asString(""))
                                || (choices.size() == 1 && ActionAttributes.isActorLabel(labels.getFirst())))
                .findFirst();
        actions.ifPresent(usedResults::add);
        Optional<AnnotatedTrack.Actor> actor = actions.map(_ -> new AnnotatedTrack.Actor(id, labels.getFirst()))
                .or(() -> parseActor(result));
        return actions.map(choice -> parseLabels(location, choice.at("/value/choices"))).orElse(labels).stream()
                .map(label -> AnnotatedTrack.of(video, label, id).withActor(actor))
                .toList();
    }

    private void readRectangle(
            String location, JsonNode result, AnnotatedTrack emptyTrack, boolean isPrediction, double score) {
        JsonNode sequence = result.at("/value/sequence");
        if (!sequence.isArray()) {
            throw context.createError(location, "it has no 'sequence' of keyframes");
        }
        Size size = parseSize(location, result);
        List<Keyframe> keyframes = sequence.valueStream()
                .map(keyframe -> parseKeyframe(location, keyframe, size, isPrediction, score))
                .toList();
        if (tickCount == 0
                && !keyframes.isEmpty()
                && keyframes.getLast().visibility() == Visibility.UNTIL_NEXT_KEYFRAME) {
            throw context.createError(
                    location, "it lasts to the end of '" + video + "', whose length is not known; give --videos DIR");
        }
        String id = context.createUniqueTrackId(
                isPrediction ? "detections" : "boxes", video, emptyTrack.label(), emptyTrack.id());
        AnnotatedTrack track = new KeyframeInterpolator(context, Pivot.TOP_LEFT, 1)
                .interpolate(location, emptyTrack.withNames(video, emptyTrack.label(), id), keyframes, tickCount);
        if (isPrediction) {
            track.toDetection().ifPresent(detection -> {
                if (Arrays.stream(detection.scores()).anyMatch(Double::isNaN)) {
                    context.warnings.add("predictions without a score, given the score 1");
                    Arrays.fill(detection.scores(), 1);
                }
                context.addDetection(detection);
            });
        } else if (!track.isEmpty()) {
            context.addTrack(VisibleRun.applyExtentNote(track, findNote(result, LabelStudioFormat.EXTENT_NOTE)));
        }
    }

    private void readTimeline(String location, JsonNode result, String id) {
        List<FrameInterval> ranges = new ArrayList<>();
        for (JsonNode range : result.at("/value/ranges")) {
            int first = context.checkFrame(location, parseNumber(location, range, "start"), 1);
            int last = context.checkFrame(location, parseNumber(location, range, "end"), 1);
            ranges.add(new FrameInterval(Math.min(first, last), Math.max(first, last)));
        }
        if (ranges.isEmpty()) {
            throw context.createError(location, "it has no 'ranges'");
        }
        boolean isNamed = findNote(result, LabelStudioFormat.TRACK_NOTE).isPresent();
        for (String label : parseLabels(location, result.at("/value/timelinelabels"))) {
            context.reserveBoxes((long) ParseContext.TUBE_COST_IN_BOXES * ranges.size());
            context.addTrack(AnnotatedTrack.of(
                            video, label, isNamed ? id : context.createUniqueTrackId("boxes", video, label, id))
                    .withExtent(ranges)
                    .withActor(parseActor(result)));
        }
    }

    private Keyframe parseKeyframe(
            String location, JsonNode keyframe, Size size, boolean isPrediction, double regionScore) {
        double x = parseNumber(location, keyframe, "x");
        double y = parseNumber(location, keyframe, "y");
        // A box that was drawn upward or leftward has a negative side.
        Box percentages = new Box(
                x, y, x + parseNumber(location, keyframe, "width"), y + parseNumber(location, keyframe, "height"));
        Box box = context.checkFinite(
                location,
                new Box(
                        toPixels(percentages.x1(), size.width()),
                        toPixels(percentages.y1(), size.height()),
                        toPixels(percentages.x2(), size.width()),
                        toPixels(percentages.y2(), size.height())));
        int frame = context.checkFrame(location, parseNumber(location, keyframe, "frame"), 1);
        BoxSource source;
        if (isPrediction) {
            source = BoxSource.FILLED;
        } else if (keyframe.has(LabelStudioFormat.STAMP_FIELD)) {
            source = BoxStamp.parseSource(
                    keyframe.path(LabelStudioFormat.STAMP_FIELD).asString(""), frame, percentages);
        } else {
            source = keyframe.path("auto").asBoolean(false) ? BoxSource.INTERPOLATED : BoxSource.DRAWN;
        }
        if (source == BoxSource.DRAWN) {
            provider.findPlacementError(video, frame, box).ifPresent(cause -> {
                throw context.createError(location, cause);
            });
        }
        return new Keyframe(
                frame,
                box,
                parseNumber(location, keyframe, "rotation", 0),
                source == BoxSource.FILLED ? parseNumber(location, keyframe, "score", regionScore) : 1,
                keyframe.path("enabled").asBoolean(true) ? Visibility.UNTIL_NEXT_KEYFRAME : Visibility.THIS_FRAME_ONLY,
                source,
                keyframe.path("range_start").asInt(0) == frame + 1);
    }

    private Size parseSize(String location, JsonNode result) {
        if (!result.has("original_width")) {
            return LabelStudioFormat.requireSize(context.file, video, provider);
        }
        Size size = context.checkSize(
                location,
                parseNumber(location, result, "original_width"),
                parseNumber(location, result, "original_height"));
        context.setSize(video, size);
        return size;
    }

    private List<String> parseLabels(String location, JsonNode labels) {
        if (!labels.isArray()
                || labels.isEmpty()
                || labels.valueStream().anyMatch(label -> label.asString("").isBlank())) {
            throw context.createError(location, "it has no label; give it one in Label Studio");
        }
        return labels.valueStream().map(label -> label.asString("")).toList();
    }

    private double parseNumber(String location, JsonNode parent, String field, double defaultValue) {
        return parent.hasNonNull(field) ? parseNumber(location, parent, field) : defaultValue;
    }

    private double parseNumber(String location, JsonNode parent, String field) {
        double number = parent.path(field).isNumber() ? parent.path(field).asDouble() : Double.NaN;
        if (!Double.isFinite(number)) {
            throw context.createError(
                    location,
                    "'" + field + "' is " + (parent.has(field) ? parent.get(field) + ", not a number" : "missing"));
        }
        return number;
    }

    private static Optional<AnnotatedTrack.Actor> parseActor(JsonNode result) {
        return findNote(result, LabelStudioFormat.ACTOR_NOTE)
                .flatMap(id -> findNote(result, LabelStudioFormat.ACTOR_LABEL_NOTE)
                        .map(label -> new AnnotatedTrack.Actor(id, label)));
    }

    private static Optional<String> findNote(JsonNode result, String prefix) {
        return result.at("/meta/text")
                .valueStream()
                .map(note -> note.asString(""))
                .filter(note -> note.startsWith(prefix))
                .map(note -> note.substring(prefix.length()))
                .findFirst();
    }

    private static String getType(JsonNode result) {
        return result.path("type").asString("").toLowerCase(Locale.ROOT);
    }

    /** Rounds to a billionth of a pixel, so that integer coordinates survive a round trip. */
    private static double toPixels(double percentage, int side) {
        return Math.rint(percentage * side * 1e7) / 1e9;
    }
}
