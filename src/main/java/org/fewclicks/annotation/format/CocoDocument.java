package org.fewclicks.annotation.format;

import com.fasterxml.jackson.annotation.Nulls;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** The parts of a COCO file that are read. Ids are strings, since files use both numbers and text. */
record CocoDocument(
        @Nullable List<VideoEntry> videos,
        @Nullable List<ImageEntry> images,
        @Nullable List<CategoryEntry> categories,
        @Nullable List<TrackEntry> tracks,
        @Nullable List<AnnotationEntry> annotations) {
    private static final int MAX_NESTING_DEPTH = 64;

    static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING_DEPTH)
                            .build())
                    .build())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .changeDefaultNullHandling(handling -> handling.withContentNulls(Nulls.FAIL))
            .build();

    record VideoEntry(
            @Nullable String id,
            @Nullable String name,
            @Nullable String fileName) {}

    /**
     * @param frameIndex TAO's frame number, from 0
     * @param frameId CocoVID's frame number, from 0; from 1 in CenterTrack's layout, which has {@code prevImageId}
     */
    record ImageEntry(
            @Nullable String id,
            @Nullable String fileName,
            @Nullable Double width,
            @Nullable Double height,
            @Nullable String videoId,
            @Nullable Double frameIndex,
            @Nullable Double frameId,
            @Nullable String prevImageId) {}

    record CategoryEntry(@Nullable String id, @Nullable String name) {}

    /** @param frameRanges the first and last frame of each interval of the action */
    record TrackEntry(
            @Nullable String id,
            @Nullable String name,
            @Nullable List<List<Double>> frameRanges) {}

    record AnnotationEntry(
            @Nullable String imageId,
            @Nullable String categoryId,
            @Nullable List<Double> bbox,
            @Nullable Double score,
            @Nullable String iscrowd,
            @Nullable String trackId,
            @Nullable String instanceId,
            @Nullable Attributes attributes) {}

    /** CVAT writes the first three; {@link CocoWriter} writes the others. */
    record Attributes(
            @Nullable String trackId,
            @Nullable Boolean keyframe,
            @Nullable Double rotation,
            @Nullable String boxSource,
            @Nullable Double boxScore) {}

    /** A results file, which is an array of annotations, gives a document that has nothing else. */
    static CocoDocument read(Path file) {
        try (JsonParser parser = JSON.createParser(file)) {
            JsonToken root = parser.nextToken();
            if (root != JsonToken.START_ARRAY && root != JsonToken.START_OBJECT) {
                throw new BadInputException(file, "is not a COCO file: expected a JSON object or array");
            }
            return root == JsonToken.START_OBJECT
                    ? JSON.readValue(parser, CocoDocument.class)
                    : new CocoDocument(
                            null,
                            null,
                            null,
                            null,
                            JSON.readerForListOf(AnnotationEntry.class).<List<AnnotationEntry>>readValue(parser));
        } catch (JacksonException exception) {
            TokenStreamLocation location = exception.getLocation();
            BadInputException error = new BadInputException(
                    file,
                    location == null ? 1 : Math.max(1, location.getLineNr()),
                    "invalid COCO file: " + exception.getOriginalMessage());
            error.initCause(exception);
            throw error;
        }
    }
}
