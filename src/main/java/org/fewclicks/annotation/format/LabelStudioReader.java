package org.fewclicks.annotation.format;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the tasks of a Label Studio file: a JSON or JSON-MIN export, one task, or a model's bare predictions. */
final class LabelStudioReader {
    private static final int MAX_NESTING_DEPTH = 64;
    private static final String JACKSON_ADVICE = ": enable `.*| \\(not recognized as.*";
    private static final Pattern UPLOAD_PREFIX = Pattern.compile("^(.*/)?upload/\\d+/[0-9a-f]{8}-");
    private static final ObjectMapper JSON = new JsonMapper(JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_NESTING_DEPTH)
                    .build())
            .build());

    private final ParseContext context;
    private final VideoMetadataProvider provider;
    private final VideoNameResolver resolver;
    private final Set<String> annotatedVideos = new HashSet<>();
    private final Set<String> predictedVideos = new HashSet<>();

    /** JSON-MIN has one row per annotation, so the rows of a task are read together at the end. */
    private final Map<String, ObjectNode> minimalTasks = new LinkedHashMap<>();

    private LabelStudioReader(Path file, VideoMetadataProvider provider) {
        this.context = new ParseContext(file);
        this.provider = provider;
        this.resolver = new VideoNameResolver(provider.getNames());
    }

    static AnnotationSet read(Path file, VideoMetadataProvider provider) throws IOException {
        if (Files.size(file) == 0) {
            throw new BadInputException(file, "is empty");
        }
        LabelStudioReader reader = new LabelStudioReader(file, provider);
        try (MappingIterator<JsonNode> tasks = JSON.readerFor(JsonNode.class).readValues(file.toFile())) {
            for (int number = 1; tasks.hasNextValue(); number++) {
                reader.readElement("task " + number, tasks.nextValue());
            }
        } catch (JacksonIOException exception) {
            throw exception.getCause();
        } catch (JacksonException exception) {
            TokenStreamLocation location = exception.getLocation();
            throw new BadInputException(
                    file,
                    location == null ? 1 : location.getLineNr(),
                    "not valid JSON: " + exception.getOriginalMessage().replaceFirst(JACKSON_ADVICE, ""));
        }
        reader.minimalTasks.forEach(reader::readTask);
        return reader.context.build();
    }

    private void readElement(String location, JsonNode element) {
        if (element.has("result")) {
            ObjectNode task = JSON.createObjectNode();
            JsonNode parent = element.path("task").isObject() ? element.path("task") : element;
            task.set("data", parent.has("data") ? parent.path("data") : parent);
            task.putArray(element.has("model_version") || element.has("score") ? "predictions" : "annotations")
                    .add(element);
            readTask(location, task);
        } else if (element.has("annotations") || element.has("predictions") || element.has("data")) {
            readTask(location, element);
        } else {
            addMinimalRow(location, element);
        }
    }

    /** JSON-MIN lists the values of the regions under the name of their control. */
    private void addMinimalRow(String location, JsonNode row) {
        ArrayNode results = JSON.createArrayNode();
        row.valueStream().flatMap(JsonNode::valueStream).forEach(value -> {
            if (value.has("choices") && value.has("sequence")) {
                throw context.createError(
                        location, "JSON-MIN does not say which region a choice belongs to; export as JSON");
            }
            if (value.has("sequence") || value.has("ranges")) {
                results.addObject()
                        .put("type", value.has("ranges") ? "timelinelabels" : "videorectangle")
                        .set("value", value);
            }
        });
        if (results.isEmpty() && !row.has("annotation_id")) {
            throw context.createError(location, "not a Label Studio task: it has no data, annotations or predictions");
        }
        ObjectNode task = minimalTasks.computeIfAbsent(
                row.has("id") ? "task with id " + row.path("id") : location,
                _ -> JSON.createObjectNode().set("data", row));
        if (!results.isEmpty()) {
            task.withArrayProperty("annotations").addObject().set("result", results);
        }
    }

    private void readTask(String location, JsonNode task) {
        JsonNode data = task.has("data") ? task.path("data") : task;
        String video = resolveVideo(location, data);
        Optional<JsonNode> annotation = selectResultSet(task.path("annotations"), "annotations");
        Optional<JsonNode> prediction = selectResultSet(task.path("predictions"), "predictions");
        if ((annotation.isPresent() && !annotatedVideos.add(video))
                || (prediction.isPresent() && !predictedVideos.add(video))) {
            throw context.createError(location, "an earlier task also labels video '" + video + "'; keep one of them");
        }
        data.path("classes")
                .valueStream()
                .map(entry -> entry.path("value").asString(""))
                .filter(label -> !label.isBlank())
                .forEach(context::addClass);
        List<JsonNode> resultSets =
                Stream.concat(annotation.stream(), prediction.stream()).toList();
        for (JsonNode resultSet : resultSets) {
            if (!resultSet.path("result").isArray()) {
                throw context.createError(location, "'result' is not a list");
            }
        }
        if (resultSets.isEmpty()) {
            return;
        }
        LabelStudioRegionReader regions = new LabelStudioRegionReader(
                context,
                provider,
                video,
                LabelStudioClock.declare(context, provider, location, video, data, resultSets));
        annotation.ifPresent(resultSet -> regions.read(location, resultSet, false));
        prediction.ifPresent(resultSet -> regions.read(location, resultSet, true));
        if (annotation.filter(resultSet -> resultSet.path("result").isEmpty()).isPresent()) {
            context.addReviewedRange(
                    new ReviewedRange(video, Optional.empty(), Optional.empty(), ReviewedRange.Status.EMPTY));
        }
    }

    /** Of several annotations or predictions, the one marked as ground truth, or else the last. */
    private Optional<JsonNode> selectResultSet(JsonNode resultSets, String kind) {
        List<JsonNode> candidates = resultSets
                .valueStream()
                .filter(resultSet -> resultSet.isObject()
                        && !resultSet.path("was_cancelled").asBoolean(false)
                        && !resultSet
                                .path("model_version")
                                .asString("")
                                .equals(LabelStudioFormat.SUGGESTIONS_MODEL_VERSION))
                .toList();
        context.warnings.add(
                "tasks with several " + kind + ", of which the ground truth or else the last is used",
                candidates.size() > 1 ? 1 : 0);
        return candidates.stream()
                .filter(resultSet -> resultSet.path("ground_truth").asBoolean(false))
                .findFirst()
                .or(() -> candidates.stream().reduce((_, later) -> later));
    }

    private String resolveVideo(String location, JsonNode data) {
        return Optional.ofNullable(data.path("video").stringValue(null))
                .or(() -> data.valueStream()
                        .map(value -> value.asString(""))
                        .filter(text -> VideoNameResolver.isVideo(text)
                                || VideoNameResolver.isVideo(text.replaceFirst("\\?.*", "")))
                        .findFirst())
                .filter(url -> !url.isBlank())
                .map(url -> resolveUrl(location, url))
                .orElseGet(() -> resolver.resolveUnnamed(context.file));
    }

    /** Resolves a local-files URL, an upload, another URL or a relative path. */
    private String resolveUrl(String location, String url) {
        int prefixIndex = url.indexOf(LabelStudioFormat.LOCAL_FILES_PREFIX);
        if (prefixIndex >= 0) {
            return resolver.resolve(
                    context.file,
                    decode(location, url.substring(prefixIndex + LabelStudioFormat.LOCAL_FILES_PREFIX.length())));
        }
        String path = url.contains("://") || url.startsWith("/")
                ? decode(location, url.replaceFirst("^\\w+://[^/]*", "").replaceFirst("[?#].*", ""))
                        .replaceFirst("^/", "")
                : url;
        Matcher upload = UPLOAD_PREFIX.matcher(path);
        return upload.find()
                ? resolver.resolveUpload(context.file, path.substring(upload.end()))
                : resolver.resolve(context.file, path);
    }

    private String decode(String location, String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException exception) {
            throw context.createError(location, "'" + path + "' is not a valid URL: " + exception.getMessage());
        }
    }
}
